/** Fields that the scanners are about to fill. */

import type {} from '../../parsers/project/ansible/ansible-file.ts';
import type {} from '../../parsers/project/model.ts';

declare module '../../parsers/project/model.ts' {
  interface Option {
    form?: 'block' | 'attribute';
  }
  interface Use {
    subdir?: string;
    written?: string;
  }
}

declare module '../../parsers/project/ansible/ansible-file.ts' {
  interface Mention {
    fallback?: { collection: string; name: string };
  }
}
