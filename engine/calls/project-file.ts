import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { splitLines } from '../../parsers/changelog/lines.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import type { Output } from '../api.ts';
import { isInside } from '../sources/folder-tree.ts';
import { readFailure, readTextFile } from '../text-file.ts';

/** A local module may lie beside the folder that calls it. */
const TERRAFORM_FILE = /\.(?:tf|tofu)(?:\.json)?$/;

/** A file of a project. Any other that lies outside it, through `..` or a link, is refused. */
export async function projectFile(project: string, file: string): Promise<Output<'projectFile'>> {
  const asked = path.resolve(project, file);
  const [root, real] = await Promise.all([realpath(project), realpath(asked)]).catch((error: unknown) => {
    throw readFailure(error, asked);
  });
  if (!isInside(root, real) && !TERRAFORM_FILE.test(real))
    throw new RelnotesError('denied', `${file} is outside the project.`);
  return { path: asked, line: 1, lines: splitLines(await readTextFile(real)) };
}
