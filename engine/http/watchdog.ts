const TICK_MS = 250;

interface Watchdog {
  /** Aborted once the time is up. */
  signal: AbortSignal;
  /** Starts the time anew. */
  extend(seconds: number): void;
  stop(): void;
}

/** Counts ticks, not the clock, so that a server is not blamed for time in which this process was busy or asleep. */
export function startWatchdog(seconds: number): Watchdog {
  const controller = new AbortController();
  let leftMs = seconds * 1000;
  const timer = setInterval(() => {
    leftMs -= TICK_MS;
    if (leftMs <= 0) controller.abort();
  }, TICK_MS);
  return {
    signal: controller.signal,
    extend: (more) => void (leftMs = more * 1000),
    stop: () => clearInterval(timer),
  };
}
