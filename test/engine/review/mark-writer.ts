/** A process that marks entries until it is killed, and prints each number once its marks are acknowledged. */

import { writeSync } from 'node:fs';
import { setMark } from '../../../engine/review/marks.ts';

const [home = '', name = ''] = process.argv.slice(2);

for (let number = 1; ; number++) {
  for (const id of [`${name}-${number}`, name, 'shared']) {
    await setMark(home, { source: 'acme', id, version: '1.0.0', text: id }, 'done', String(number));
  }
  writeSync(1, `${number}\n`);
}
