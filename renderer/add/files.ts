/** Files that a page is handed without their path: dropped on a browser, or chosen in its dialog. */

import { RelnotesError } from '../../parsers/errors.ts';

export function chooseFiles(accept: string, onChosen: (files: File[]) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple: true });
  input.addEventListener('change', () => onChosen([...(input.files ?? [])]));
  input.click();
}

export async function readText(file: File): Promise<string> {
  const { checkFileSize, decodeText } = await import('../../parsers/decode-text.ts');
  checkFileSize(file.size, file.name);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new RelnotesError('unreadable', `${file.name} could not be read. If it is a folder, add it by its path.`);
  });
  return decodeText(new Uint8Array(bytes), file.name);
}
