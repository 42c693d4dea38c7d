import { LIMITS } from '../../limits.ts';
import { oneLine } from '../lines.ts';
import { checkEntryLength } from '../size-limits.ts';

const ENCODER = new TextEncoder();
const DECODER = new TextDecoder('utf-8', { ignoreBOM: true });
/** Room for the longest entry, of which only the used part takes memory. V8 reads a constant buffer the fastest. */
const BYTES = new Uint8Array(3 * LIMITS.entryCharacters + 1);
/** The starts of that buffer, by their length. */
const VIEWS: (Uint8Array | undefined)[] = Array.from({ length: 500 });
const SPACE = 0x20;
/** UTF-8 has no such byte. It follows the source, and stands for what is erased. */
const NOTHING = 0xff;

/** Copying stops where two bytes in a row weigh this much: at a second space, and at what is not printable ASCII. */
const STOP = 2;
const WEIGHTS = new Uint8Array(256)
  .fill(STOP)
  .fill(0, SPACE, 0x7f)
  .fill(STOP / 2, SPACE, SPACE + 1);
/** The characters that may be markup. */
export const MARKS = '\\`[]<&*~_';
const WEIGHTS_WITH_MARKS = WEIGHTS.map((weight, byte) => (MARKS.includes(String.fromCharCode(byte)) ? STOP : weight));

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
  private size: number = 0;
  /** By how much the bytes that have been read outnumber their characters. */
  private surplus: number = 0;
  private firstErased: number = 0;
  private mayBeLoose: boolean = false;

  open(source: string): void {
    checkEntryLength(source);
    this.position = this.kept = this.surplus = 0;
    this.mayBeLoose = false;
    this.source = source;
    this.size = this.firstErased = ENCODER.encodeInto(source, BYTES).written;
    BYTES[this.size] = NOTHING;
  }

  /** Keeps what comes before the next mark or other stop, and gives the byte that is there. */
  keepPlain(): number {
    let { kept } = this;
    let from = this.position + this.surplus;
    let previous = this.lastWeight();
    for (; ; from++) {
      const byte = BYTES[from] ?? NOTHING;
      const weight = WEIGHTS_WITH_MARKS[byte] ?? STOP;
      if (weight + previous >= STOP) {
        this.kept = kept;
        this.position = from - this.surplus;
        return byte;
      }
      previous = weight;
      BYTES[kept++] = byte;
    }
  }

  keepTo(end: number): void {
    let { kept } = this;
    let previous = this.lastWeight();
    let from = this.position + this.surplus;
    for (let last = end + this.surplus; from < last; from++) {
      const byte = BYTES[from] ?? 0;
      const weight = WEIGHTS[byte] ?? 0;
      if (weight + previous >= STOP) {
        this.mayBeLoose ||= byte < 0x80;
        last += this.pass(byte);
      }
      previous = weight & (STOP / 2);
      BYTES[kept++] = byte;
    }
    this.kept = kept;
    this.position = from - this.surplus;
  }

  skipTo(end: number): void {
    if (this.size !== this.source.length) {
      for (let from = this.position + this.surplus; from < end + this.surplus; from++) this.pass(BYTES[from] ?? 0);
    }
    this.position = end;
  }

  /** The text takes no more bytes than what it stands for. */
  replaceTo(end: number, text: string): void {
    this.skipTo(end);
    this.kept += ENCODER.encodeInto(text, BYTES.subarray(this.kept)).written;
    this.mayBeLoose = true;
  }

  /** Takes back marks that were kept. `start` is what `kept` was before them. */
  erase(start: number, count: number): void {
    for (let index = start; index < start + count; index++) BYTES[index] = NOTHING;
    this.firstErased = Math.min(this.firstErased, start);
  }

  text(): string {
    if (this.firstErased < this.kept) this.closeGaps();
    const { kept } = this;
    if (kept === this.size) return this.source;
    return DECODER.decode(kept < VIEWS.length ? (VIEWS[kept] ??= BYTES.subarray(0, kept)) : BYTES.subarray(0, kept));
  }

  /** The text as `oneLine` gives it. */
  line(): string {
    const text = this.text();
    return this.mayBeLoose ? oneLine(text) : text.trim();
  }

  private lastWeight(): number {
    return this.kept > 0 && BYTES[this.kept - 1] === SPACE ? STOP / 2 : 0;
  }

  /** Counts, and gives, the bytes that a character which starts with this one has beyond its length in a string. */
  private pass(byte: number): number {
    const more = byte >= 0xe0 ? 2 : byte >= 0xc0 ? 1 : 0;
    this.surplus += more;
    return more;
  }

  private closeGaps(): void {
    const { kept } = this;
    let length = this.firstErased;
    for (let index = length; index < kept; index++) {
      const byte = BYTES[index] ?? 0;
      if (byte !== NOTHING) BYTES[length++] = byte;
      else if (length > 0 && BYTES[index + 1] === SPACE && BYTES[length - 1] === SPACE) this.mayBeLoose = true;
    }
    this.kept = length;
  }
}
