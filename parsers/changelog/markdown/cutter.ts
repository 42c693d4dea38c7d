import { oneLine } from '../lines.ts';

const [ENCODER, DECODER] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];
const SHARED = new Uint8Array(30_000);
/** The starts of that buffer, by their length. */
const VIEWS: (Uint8Array | undefined)[] = Array.from({ length: 500 });
const SPACE = 0x20;
/** UTF-8 has no such byte. */
const ERASED = 0xff;

/** `keepUntil` stops where two bytes in a row weigh this much. */
const STOP = 2;

/** Weights for `keepUntil`. Besides these marks, it stops at a second space, and at what is not printable ASCII. */
export function stopsAt(marks: string): Uint8Array {
  const weights = new Uint8Array(256).fill(STOP).fill(0, SPACE, 0x7f);
  for (const mark of ENCODER.encode(marks)) weights[mark] = STOP;
  weights[SPACE] = STOP / 2;
  return weights;
}

const NO_STOPS = stopsAt('');

/**
 * Makes a text by leaving out parts of a source, from left to right. It moves bytes within one buffer, where
 * slicing and joining would make a dozen strings for an entry.
 */
export class Cutter {
  /** How far the source has been read. */
  position: number = 0;
  /** The number of bytes that are kept so far. */
  kept: number = 0;
  private source: string = '';
  private bytes: Uint8Array = SHARED;
  private size: number = 0;
  /** By how much the bytes that have been read outnumber their characters. */
  private surplus: number = 0;
  private hasErased: boolean = false;
  private mayBeLoose: boolean = false;

  open(source: string): void {
    this.position = this.kept = this.surplus = 0;
    this.hasErased = this.mayBeLoose = false;
    this.source = source;
    this.bytes = source.length * 3 < SHARED.length ? SHARED : new Uint8Array(source.length * 3);
    this.size = ENCODER.encodeInto(source, this.bytes).written;
  }

  /** Keeps what comes before the next stop, and before `end`. */
  keepUntil(stops: Uint8Array, end: number = this.source.length): void {
    const { bytes, surplus } = this;
    let { kept } = this;
    let from = this.position + surplus;
    let previous = kept > 0 && bytes[kept - 1] === SPACE ? STOP / 2 : 0;
    for (const last = end + surplus; from < last; from++) {
      const byte = bytes[from] ?? 0;
      const weight = stops[byte] ?? 0;
      if (weight + previous >= STOP) break;
      previous = weight;
      bytes[kept++] = byte;
    }
    this.kept = kept;
    this.position = from - surplus;
  }

  keepTo(end: number): void {
    for (this.keepUntil(NO_STOPS, end); this.position < end; this.keepUntil(NO_STOPS, end)) {
      const from = this.position + this.surplus;
      this.passCharacter();
      const to = this.position + this.surplus;
      this.mayBeLoose ||= to - from === 1;
      for (let index = from; index < to; index++) this.bytes[this.kept++] = this.bytes[index] ?? 0;
    }
  }

  skipTo(end: number): void {
    if (this.size === this.source.length) this.position = end;
    else while (this.position < end) this.passCharacter();
  }

  /** The text takes no more bytes than what it stands for. */
  replaceTo(end: number, text: string): void {
    this.skipTo(end);
    this.kept += ENCODER.encodeInto(text, this.bytes.subarray(this.kept)).written;
    this.mayBeLoose = true;
  }

  /** Takes back marks that were kept. `start` is what `kept` was before them. */
  erase(start: number, count: number): void {
    for (let index = start; index < start + count; index++) this.bytes[index] = ERASED;
    this.hasErased = true;
  }

  text(): string {
    if (this.hasErased) this.closeGaps();
    return this.kept === this.size ? this.source : DECODER.decode(this.keptBytes());
  }

  /** The text as `oneLine` gives it. */
  line(): string {
    const text = this.text();
    return this.mayBeLoose ? oneLine(text) : text.trim();
  }

  private keptBytes(): Uint8Array {
    const { bytes, kept } = this;
    return bytes === SHARED && kept < VIEWS.length
      ? (VIEWS[kept] ??= bytes.subarray(0, kept))
      : bytes.subarray(0, kept);
  }

  private passCharacter(): void {
    const first = this.bytes[this.position + this.surplus] ?? 0;
    this.position += first >= 0xf0 ? 2 : 1;
    if (first >= 0x80) this.surplus += first >= 0xe0 ? 2 : 1;
  }

  private closeGaps(): void {
    const { bytes, kept } = this;
    let length = 0;
    for (let index = 0; index < kept; index++) {
      const byte = bytes[index] ?? 0;
      if (byte !== ERASED) bytes[length++] = byte;
      else if (bytes[index + 1] === SPACE && bytes[length - 1] === SPACE) this.mayBeLoose = true;
    }
    this.kept = length;
  }
}
