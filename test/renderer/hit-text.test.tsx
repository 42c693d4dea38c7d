import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { HitText } from '../../renderer/search/hit-text.tsx';

test.each([
  ['in any case, and inside a word', 'Heat preheat', ['heat'], '[Heat] pre[heat]'],
  ['a whole phrase across a line end, with its punctuation', 'a.b\nc axb', ['a.b', 'a.b c', ''], '[a.b\nc] axb'],
  ['one or two letters only at the start of a word', 'heat at', ['at'], 'heat [at]'],
  ['markup as text', '<b onclick=x>', ['onclick'], '&lt;b [onclick]=x&gt;'],
])('highlights %s', (_title, text, highlights, marked) => {
  const html = renderToStaticMarkup(<HitText text={text} highlights={highlights} />);
  expect(html.replaceAll('<mark class="highlight">', '[').replaceAll('</mark>', ']')).toBe(
    `<p class="hit-text">${marked}</p>`,
  );
});
