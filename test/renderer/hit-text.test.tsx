import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { HitText } from '../../renderer/search/hit-text.tsx';

const PULL = 'https://github.com/acme/kiln/pull/12';

test.each([
  ['in any case, and inside a word', 'Heat preheat', ['heat'], '[Heat] pre[heat]'],
  ['a whole phrase across a line end, with its punctuation', 'a.b\nc axb', ['a.b', 'a.b c', ''], '[a.b\nc] axb'],
  ['one or two letters only at the start of a word', 'heat at', ['at'], 'heat [at]'],
  ['an issue by its number', `See ${PULL}.`, ['#12'], 'See [#12].'],
  ['a whole URL where part of it was found', PULL, ['kiln/pull'], 'https://github.com/acme/[kiln/pull]/12'],
  ['markup as text', '<b onclick=x>', ['onclick'], '&lt;b [onclick]=x&gt;'],
])('highlights %s', (_title, text, highlights, marked) => {
  const html = renderToStaticMarkup(<HitText text={text} highlights={highlights} />);
  const marks = html.replaceAll('<mark class="highlight">', '[').replaceAll('</mark>', ']');
  expect(marks.replace(/<[^>]*>/g, '')).toBe(marked);
});

test('links the URL of an issue', () => {
  expect(renderToStaticMarkup(<HitText text={`Fixed (${PULL}).`} highlights={['fixed']} />)).toContain(
    `(<a href="${PULL}"`,
  );
});
