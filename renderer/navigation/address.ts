/**
 * The browser's address and title. A browser spends half as long on new ones as the page does on a new list, so they
 * follow once the list is painted, or once the typing pauses.
 */

interface Step {
  id: string;
  href: string;
  /** It takes the place of the current step of the history. */
  replace: boolean;
}

const LONGEST_WAIT_MS = { push: 100, replace: 300 };
const KEPT_OVER_RELOAD = 'latest step';

/** A reload opens the address as it was when the reload began, so this step is kept even once it is written. */
let latest: Step | null = null;
let unwritten: Step | undefined;
let timer: number | undefined;
let title = document.title;

resumeAfterReload();
addEventListener('pagehide', () => sessionStorage.setItem(KEPT_OVER_RELOAD, JSON.stringify(latest)));
addEventListener('popstate', () => {
  latest = null;
  unwritten = undefined;
  document.title = title;
});
// Before a key or a button that may mean Back.
addEventListener('keydown', ({ altKey, metaKey }) => (altKey || metaKey) && writeAddress(), { capture: true });
addEventListener('pointerdown', writeAddress, { capture: true });

export function setAddress(step: Step): void {
  if (!(step.replace && unwritten?.replace)) writeAddress();
  latest = step;
  unwritten = step;
  clearTimeout(timer);
  timer = window.setTimeout(writeAddress, LONGEST_WAIT_MS[step.replace ? 'replace' : 'push']);
}

/** It goes with the address, so that each step of the history has its own. */
export function setTitle(text: string): void {
  title = text;
  if (!unwritten) document.title = title;
}

/** For a view to call once it has painted its list. */
export function arrived(): void {
  if (!unwritten?.replace) writeAddress();
}

export function goInHistory(steps: 1 | -1): void {
  writeAddress();
  history.go(steps);
}

function writeAddress(): void {
  if (!unwritten) return;
  const { id, href, replace } = unwritten;
  unwritten = undefined;
  if (replace || href === location.hash) history.replaceState(id, '', href);
  else history.pushState(id, '', href);
  document.title = title;
}

function resumeAfterReload(): void {
  const kept = JSON.parse(sessionStorage.getItem(KEPT_OVER_RELOAD) ?? 'null') as Step | null;
  sessionStorage.removeItem(KEPT_OVER_RELOAD);
  const [loading] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (kept && kept.id !== history.state && loading?.type === 'reload') unwritten = kept;
  writeAddress();
}
