import * as v from 'valibot';

/** A service's timestamp as YYYY-MM-DD, or null where it gives none. */
export const Day = v.pipe(
  v.nullish(v.string(), ''),
  v.transform((time) => /^\d{4}-\d\d-\d\d/.exec(time)?.[0] ?? null),
);
