import { askForAddress } from '../add/address-form.tsx';
import { attempt } from '../controls/toast.ts';

export function chooseProject(onChosen: (folder: string) => void): void {
  const { desktop } = window;
  if (desktop) {
    attempt(() => desktop.choosePaths('folder').then(([folder]) => folder && onChosen(folder)));
    return;
  }
  askForAddress('Choose a project', {
    label: 'Path of the project’s folder',
    action: 'Open',
    foldersOnly: true,
    help: 'A folder of Ansible playbooks and roles, or of Terraform or OpenTofu files. Relnotes only reads it: nothing in it is run or changed.',
    onSubmit: onChosen,
  });
}
