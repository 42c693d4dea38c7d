import { Copy, FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEngine } from '../client/queries.ts';
import { Button } from '../controls/button.tsx';
import { closeDialog, Dialog, openDialog } from '../controls/dialog.tsx';
import { attempt, showToast } from '../controls/toast.ts';
import { EditorButtons } from './editor.tsx';
import { NumberedLines } from './lines.tsx';

interface ProjectPlace {
  project: string;
  file: string;
  line: number;
}

export function showProjectFile(project: string, { file, line = 1 }: { file: string; line?: number }): void {
  openDialog(<ProjectFile project={project} file={file} line={line} />);
}

function ProjectFile({ project, file, line }: ProjectPlace): ReactNode {
  const answer = useEngine('projectFile', { project, file });
  return (
    <Dialog
      shape="wide"
      title={`${file}, line ${line}`}
      actions={answer.data && <Openers path={answer.data.path} line={line} />}
    >
      <NumberedLines answer={answer} line={line} endLine={line} />
    </Dialog>
  );
}

/** The file is never handed to the system to open: in someone else's project, that could run it. */
function Openers({ path, line }: { path: string; line: number }): ReactNode {
  const { desktop } = window;
  async function copy(): Promise<void> {
    closeDialog();
    await navigator.clipboard.writeText(`${path}:${line}`);
    showToast({ message: 'Copied the path and line, for your editor.' });
  }
  return (
    <>
      <EditorButtons path={path} line={line} />
      <Button icon={Copy} onClick={() => attempt(copy)}>
        Copy the path
      </Button>
      {desktop && (
        <Button icon={FolderOpen} onClick={() => attempt(() => desktop.reveal(path))}>
          Show in its folder
        </Button>
      )}
    </>
  );
}
