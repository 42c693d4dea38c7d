/** Brackets, or runs of one emphasis mark, that wait for their partners. They are kept, and erased once those are found. */
export class Openers {
  /** Of the latest: its place in the source and in the text, and how many of its marks are left. 0 where none waits. */
  position: number = 0;
  kept: number = 0;
  length: number = 0;
  /** The same of the earlier ones. Most entries have one at a time, which then costs no object. */
  private earlier?: { position: number; kept: number; length: number }[];

  clear(): void {
    this.length = 0;
    this.earlier = undefined;
  }

  add(position: number, kept: number, length: number): void {
    if (this.length > 0) (this.earlier ??= []).push({ position: this.position, kept: this.kept, length: this.length });
    this.position = position;
    this.kept = kept;
    this.length = length;
  }

  /** Takes marks off the end of the latest. */
  take(count: number): void {
    this.length -= count;
    const next = this.length === 0 ? this.earlier?.pop() : undefined;
    if (next) this.add(next.position, next.kept, next.length);
  }
}
