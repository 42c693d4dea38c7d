import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { splitLines } from '../../parsers/changelog/lines.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import type { Output } from '../api.ts';
import { wasScanned } from '../project/scan-project.ts';
import { isInside } from '../sources/folder-tree.ts';
import { readFailure, readTextFile } from '../text-file.ts';

/** A file of a project, or one that its scan has read. Any other that lies outside it, through `..` or a link, is refused. */
export async function projectFile(project: string, file: string): Promise<Output<'projectFile'>> {
  const asked = path.resolve(project, file);
  const [root, real] = await Promise.all([realpath(project), realpath(asked)]).catch((error: unknown) => {
    throw readFailure(error, asked);
  });
  if (!isInside(root, real) && !wasScanned(project, file))
    throw new RelnotesError('denied', `${file} is outside the project.`);
  return { path: asked, line: 1, lines: splitLines(await readTextFile(real)) };
}
