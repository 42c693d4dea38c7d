import { SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { editorLink, EDITORS, type Editor } from '../../parsers/editors.ts';
import { keysOf } from '../../parsers/wording.ts';
import type { Option } from '../controls/option-list.tsx';
import { Picker } from '../controls/picker.tsx';
import { setPreference, usePreferences } from '../shell/preferences.ts';

interface FileLine {
  /** Absolute. */
  path: string;
  line: number;
}

function useEditor(): Editor {
  const chosen = usePreferences(({ editor }) => editor);
  return keysOf(EDITORS).find((editor) => editor === chosen) ?? 'vscode';
}

export function EditorIcon({ path, line, tabIndex }: FileLine & { tabIndex: number }): ReactNode {
  const editor = useEditor();
  const label = `Open in ${EDITORS[editor]}`;
  return (
    <a
      className="editor-icon"
      href={editorLink(editor, path, line)}
      aria-label={label}
      title={label}
      tabIndex={tabIndex}
    >
      <SquarePen />
    </a>
  );
}

export function EditorButtons({ path, line }: FileLine): ReactNode {
  const editor = useEditor();
  const options = (): Option[] =>
    keysOf(EDITORS).map((each) => ({
      label: EDITORS[each],
      chosen: each === editor,
      pick: () => setPreference('editor', each),
    }));
  return (
    <>
      <Picker label="Editor" look="quiet" options={options} />
      <a className="button outlined" href={editorLink(editor, path, line)}>
        <SquarePen /> Open in {EDITORS[editor]}
      </a>
    </>
  );
}
