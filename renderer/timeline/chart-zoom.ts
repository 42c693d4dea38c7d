/** The stretch of a history that the chart shows. 0 is the whole history's start, and 1 its end. */

export interface Zoom {
  start: number;
  end: number;
}

export const WHOLE: Zoom = { start: 0, end: 1 };

/** The closest zoom has room for this many evenly spaced releases. */
const FEWEST_RELEASES = 4;
const MARGIN = 0.04;

export function isZoomed({ start, end }: Zoom): boolean {
  return end - start < 1;
}

/** `factor` times as long. What is at `position` stays where it is on screen. */
export function zoomAround({ start, end }: Zoom, factor: number, position: number, releases: number): Zoom {
  const length = limited((end - start) * factor, releases);
  return placed(position - ((position - start) * length) / (end - start), length);
}

export function zoomTo([least, most]: [number, number], releases: number): Zoom {
  const length = limited((most - least) * (1 + 2 * MARGIN), releases);
  return placed((least + most - length) / 2, length);
}

/** Moves by a share of its own length. */
export function pan({ start, end }: Zoom, share: number): Zoom {
  return placed(start + share * (end - start), end - start);
}

export function reveal(zoom: Zoom, position: number): Zoom {
  const { start, end } = zoom;
  return start <= position && position <= end ? zoom : placed(position - (end - start) / 2, end - start);
}

function limited(length: number, releases: number): number {
  return Math.min(1, Math.max(length, FEWEST_RELEASES / releases));
}

function placed(wanted: number, length: number): Zoom {
  const start = Math.max(0, Math.min(1 - length, wanted));
  return { start, end: start + length };
}
