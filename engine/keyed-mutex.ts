export type KeyedMutex = <Result>(key: string, work: () => Promise<Result>) => Promise<Result>;

/** Runs work with the same key one after another, so that requests that arrive together parse a source once. */
export function keyedMutex(): KeyedMutex {
  const last = new Map<string, Promise<unknown>>();
  return (key, work) => {
    const result = (last.get(key) ?? Promise.resolve()).then(work, work);
    last.set(key, result);
    return result;
  };
}
