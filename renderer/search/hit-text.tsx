import type { ReactNode } from 'react';
import { shortLabel } from '../../parsers/facts/links.ts';
import { AROUND_ADDRESSES } from '../../parsers/rich-text/plain.ts';
import { WebLink } from '../rich-text/web-link.tsx';
import { excerptOf } from './excerpt.ts';
import { highlighted } from './highlighted.tsx';

/** A hit is the plain text that was searched. Reading the markup of a screen of hits takes longer than a key may. */
export function HitText({ text, highlights }: { text: string; highlights: readonly string[] }): ReactNode {
  const parts = (excerptOf(text, highlights) ?? text).split(AROUND_ADDRESSES);
  return (
    <div className="rich-text">
      <p>{parts.map((part, at) => (at % 2 === 1 ? urlOf(part, highlights, at) : highlighted(part, highlights)))}</p>
    </div>
  );
}

/** The URL of an issue is a link with its number, unless that would hide what the search found. */
function urlOf(url: string, highlights: readonly string[], key: number): ReactNode {
  const label = shortLabel(url);
  // An excerpt may have cut it short.
  if (!label || url.endsWith('…')) return highlighted(url, highlights);
  const hidesMatch = highlights.some((words) => words.includes('/') && url.toLowerCase().includes(words));
  return (
    <WebLink key={key} url={url}>
      {highlighted(hidesMatch ? url : label, highlights)}
    </WebLink>
  );
}
