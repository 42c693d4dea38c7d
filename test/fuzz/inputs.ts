/** Seeded inputs for the fuzzer: a target's samples, cut up, mixed with its tokens, and blown up. */

export interface Vocabulary {
  /** Small, valid inputs. */
  samples: string[];
  /** Pieces that mean something to the parser. */
  tokens: string[];
}

const COMMON_TOKENS = ['\n', '\n\n', '\r\n', ' ', '  ', '\t', '\0', '\u00a0', '\ud800', '🙂', 'a', '1', '__proto__'];
const LARGE = 200_000;

/** A linear congruential generator: gives whole numbers below a limit. */
function randomFrom(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1);
  return (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** The same seed always gives the same input. One in ten repeats a short piece, which shows time that is not linear. */
export function inputFor(seed: number, { samples, tokens }: Vocabulary) {
  const below = randomFrom(seed);
  const pick = (from: string[]) => from[below(from.length)]!;
  const token = () => pick(below(4) === 0 ? COMMON_TOKENS : tokens);
  const phrase = (most: number) => Array.from({ length: 1 + below(most) }, token).join('');

  let text = pick(samples);
  const replace = (length: number, make: (cut: string) => string) => {
    const start = below(text.length + 1);
    text = text.slice(0, start) + make(text.slice(start, start + length)) + text.slice(start + length);
  };
  const mutations = [
    () => replace(0, () => phrase(6)),
    () => replace(below(30), () => ''),
    () => replace(below(8), token),
    () => replace(below(80), (cut) => cut.repeat(2 + below(4))),
    () => replace(0, () => pick(samples).slice(below(200), below(400))),
  ];
  for (let count = below(8); count >= 0; count--) mutations[below(mutations.length)]!();
  if (below(10) === 0) {
    replace(below(40), (cut) => {
      const unit = (below(3) === 0 && cut) || phrase(3);
      return unit.repeat(Math.ceil(LARGE / unit.length));
    });
  }
  return text;
}
