/** What the text shows of a value. An expression has a list of these: one for each thing that it may give. */

export interface Value {
  /** `other` is not a boolean, and no more is known. */
  type:
    'boolean' | 'string' | 'number' | 'list' | 'dict' | 'none' | 'range' | 'omit' | 'other' | 'undefined' | 'unknown';
  truthy?: boolean;
  /** Of a constant string or number. It must not be reported. */
  text?: string;
  /** The project may never give it this value. */
  doubtful?: boolean;
  /** A variable's value, to which a user may give other contents. */
  settable?: boolean;
  /** `template`: a template gave it. `built`: text in the shape of a list or dictionary. `result`: a module returned it. */
  origin?: 'template' | 'built' | 'set_fact' | 'result';
  /** Without a key, any item of a list. */
  member?(key?: string): Value[];
}

export const UNKNOWN: Value[] = [{ type: 'unknown' }];
const MAX_VALUES = 60;

export function valueOfConstant(constant: string | number | boolean | null): Value {
  if (constant === null) return { type: 'none', truthy: false };
  if (typeof constant === 'boolean') return { type: 'boolean' };
  return {
    type: typeof constant === 'string' ? 'string' : 'number',
    truthy: Boolean(constant),
    text: String(constant),
  };
}

function mayBeBoolean({ type }: Value): boolean {
  return type === 'boolean' || type === 'unknown';
}

export function isNotBoolean(value: Value): boolean {
  return !mayBeBoolean(value) && value.type !== 'undefined';
}

export function inDoubt(values: Value[]): Value[] {
  return values.map((value) => ({ ...value, doubtful: true }));
}

/** Keeps the list short, whatever the project does. */
export function bounded(values: Value[]): Value[] {
  if (values.length <= MAX_VALUES) return values;
  const kinds = new Map(values.map(({ type, doubtful }) => [`${type} ${doubtful}`, { type, doubtful }]));
  return inDoubt([...kinds.values()]);
}

/** Of several definitions, only one is in force, and the text does not say which. So they must agree to be sure. */
export function oneOf(alternatives: Value[][]): Value[] {
  const all = alternatives.flat();
  const isSound = (values: Value[]): boolean => !values.some((value) => isNotBoolean(value) && !value.doubtful);
  const disagree = alternatives.length > 1 && all.some(mayBeBoolean) && alternatives.some(isSound);
  return bounded(disagree ? inDoubt(all) : all);
}

/** Those with which the left side of `and` or `or` is the result. */
export function deciding(values: Value[], operator: string): Value[] {
  const opposite = operator === 'and';
  const mayPass = values.some(({ truthy, settable }) => settable && truthy === opposite);
  const found = values.flatMap((value) =>
    value.truthy !== opposite ? [value] : value.settable ? [{ type: value.type, truthy: !opposite }] : [],
  );
  return mayPass ? inDoubt(found) : found;
}

/** True where it surely may be such a value, false where that is in doubt, and undefined where nothing shows it. */
export function certainty(values: Value[], isWanted: (value: Value) => boolean): boolean | undefined {
  const wanted = values.filter(isWanted);
  return wanted.length === 0 ? undefined : wanted.some(({ doubtful }) => !doubtful);
}

/** For what holds only if every definition has it. */
export function certaintyOfAll(values: Value[], isWanted: (value: Value) => boolean): boolean | undefined {
  const found = certainty(values, isWanted);
  return found && values.every(isWanted);
}
