/** A ref for the current item of a list. It waits for the frame's own layout, so as not to force one more. */
export function bringIntoView(item: HTMLElement | null): void {
  requestAnimationFrame(() => item?.scrollIntoView({ block: 'nearest' }));
}
