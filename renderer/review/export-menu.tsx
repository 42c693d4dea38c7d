import { Share } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ExportedFile, ImpactFormat, Input } from '../../engine/api.ts';
import { trackedCall } from '../client/activity.ts';
import { runCommand, useCommands } from '../commands/handlers.ts';
import { KeyHint } from '../commands/key-hint.tsx';
import type { Option } from '../controls/option-list.tsx';
import { Picker } from '../controls/picker.tsx';
import { attempt, showToast } from '../controls/toast.ts';
import { marksSaved } from './marking.ts';

type Exportable = Input<'export'>['of'];

const FILE_LABELS: readonly [ImpactFormat, string][] = [
  ['checklist', 'Save as a Markdown checklist'],
  ['html', 'Save as a web page'],
  ['json', 'Save as JSON, to import elsewhere'],
];

/** Exports what is on screen, filters included. */
export function ExportMenu({ of }: { of: Exportable }): ReactNode {
  const copy = (): void => attempt(() => copyMarkdown(of));
  useCommands({ 'copy-markdown': copy });
  const options = (): Option[] => [
    { label: 'Copy as Markdown', detail: <KeyHint command="copy-markdown" />, pick: copy },
    ...FILE_LABELS.map(([format, label]) => ({ label, pick: () => attempt(() => saveFile(of, format)) })),
    ...('view' in of
      ? []
      : [{ label: 'Save as SARIF, for code scanning', pick: () => attempt(() => saveFile(of, 'sarif')) }]),
    { label: 'Import a review…', pick: () => runCommand('import') },
  ];
  return <Picker label="Export" look="quiet" icon={Share} command="export" options={options} />;
}

async function exported(of: Exportable, format: ImpactFormat): Promise<ExportedFile> {
  await marksSaved();
  return trackedCall('export', { of, format });
}

async function copyMarkdown(of: Exportable): Promise<void> {
  // Safari allows a write only within the key press or click, so the text is promised.
  const text = exported(of, 'markdown').then((file) => file.text);
  await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })])]);
  showToast({ message: 'Copied as Markdown.' });
}

async function saveFile(of: Exportable, format: ImpactFormat): Promise<void> {
  const { fileName, mediaType, text } = await exported(of, format);
  const href = URL.createObjectURL(new Blob([text], { type: mediaType }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
