/** Paths inside a project: relative, with forward slashes. The project's own folder is the empty path. */

export function folderOf(file: string): string {
  return file.slice(0, Math.max(0, file.lastIndexOf('/')));
}

export function nameOf(file: string): string {
  return file.slice(file.lastIndexOf('/') + 1);
}

/** The result starts with `..` where it leaves the project. */
export function joinPath(folder: string, relative: string): string {
  const parts: string[] = [];
  for (const part of `${folder}/${relative}`.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

export function isInside(folder: string, file: string): boolean {
  return folder === '' || file.startsWith(`${folder}/`);
}

/** Whether the file or a folder above it is hidden. The names in `except` do not count. */
export function isHidden(file: string, except: string[] = []): boolean {
  return /(?:^|\/)\./.test(file) && file.split('/').some((name) => /^\.[^.]/.test(name) && !except.includes(name));
}
