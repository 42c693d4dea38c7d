export interface Subjects {
  names: string[];
  /** Absent where the entry does not say, or names several. */
  type?: string | undefined;
}

const PLUGIN_TYPES =
  'action|become|cache|callback|cliconf|connection|filter|httpapi|inventory|lookup|netconf|shell|strategy|terminal|test|vars';
const SHARED_CODE = '(?:module|plugin)[ _]util(?:s|ity|ities)?|doc(?:s|umentation)?[ _]fragments?';

/** The words that say what an Ansible name is: "module", "lookup plugins", "module utils". A regex source. */
export const TYPE_WORDS = `(?:(?:${SHARED_CODE}|${PLUGIN_TYPES})s?(?: plugins?| scripts?)?|(?:resource |action )?modules?|plugins?|roles?)`;

/** Ansible's own name for the type, in the singular. A bare "plugin" has none. */
export function typeNamed(words: string): string | undefined {
  const lower = words.toLowerCase();
  if (lower.includes('util')) return lower.startsWith('module') ? 'module_utils' : 'plugin_utils';
  if (lower.startsWith('doc')) return 'doc_fragments';
  if (lower.includes('module')) return 'module';
  const [first = ''] = lower.split(' ');
  if (first.startsWith('plugin')) return undefined;
  return first === 'vars' ? first : first.replace(/s$/, '');
}

/** "proxmox modules" is about a whole family, so its subject is `proxmox*`. */
export function asFamily(names: string[], typeWords: string): string[] {
  const [name = ''] = names;
  const isFamily = names.length === 1 && /(?:module|plugin)s$/i.test(typeWords) && /^[a-z][a-z\d_]+$/.test(name);
  return isFamily ? [`${name}*`] : names;
}

export function onlyType(types: (string | undefined)[]): string | undefined {
  return types.every((type) => type === types[0]) ? types[0] : undefined;
}
