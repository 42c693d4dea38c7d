import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { highlighted } from '../../renderer/rich-text/highlighted.tsx';
import { RichText } from '../../renderer/rich-text/rich-text.tsx';

const PULL = 'https://github.com/acme/kiln/pull/12';

function rendered(text: string, highlights?: string[]) {
  return renderToStaticMarkup(
    <RichText markup={{ format: 'markdown', text }} highlights={highlights} fallback="plain" />,
  );
}

test('shows the URL of an issue as its number, and opens it outside', () => {
  expect(rendered(`Fixed (${PULL}).`)).toContain(
    `(<a href="${PULL}" title="${PULL}" target="_blank" rel="noreferrer">#12</a>).`,
  );
});

test('keeps the words that an author gave a link', () => {
  expect(rendered(`[the fix](${PULL})`)).toContain('>the fix</a>');
});

test('shows a whole URL where a search found part of it', () => {
  expect(rendered(PULL, ['kiln/pull'])).toContain('acme/<mark class="highlight">kiln/pull</mark>/12</a>');
});

test('highlights in words and in code', () => {
  expect(rendered('Heat `preheat`', ['heat'])).toContain(
    '<p><mark class="highlight">Heat</mark> <code>pre<mark class="highlight">heat</mark></code></p>',
  );
});

test('highlights a phrase that runs into code', () => {
  expect(rendered('no `heat`', ['no heat'])).toContain(
    '<mark class="highlight">no</mark> <code><mark class="highlight">heat</mark></code>',
  );
});

test('lets the caller render words and code, but not links or code blocks', () => {
  const markup = { format: 'markdown', text: 'a `b` [c](https://x.test)\n```\nd\n```' } as const;
  const html = renderToStaticMarkup(<RichText markup={markup} renderText={(text) => text.toUpperCase()} fallback="" />);
  expect(html.replace(/<[^>]*>/g, '')).toBe('A B cd');
});

test('highlights a whole phrase across a line end, and takes punctuation literally', () => {
  expect(renderToStaticMarkup(highlighted('a.b\nc axb', ['a.b', 'a.b c', '']))).toBe(
    '<mark class="highlight">a.b\nc</mark> axb',
  );
});

test('highlights one or two letters only at the start of a word', () => {
  expect(renderToStaticMarkup(highlighted('heat at', ['at']))).toBe('heat <mark class="highlight">at</mark>');
});

test.each([
  ['2. a\n   - b', '<ol start="2"><li><p>a</p><ul><li><p>b</p></li></ul></li></ol>'],
  ['```\n<b>\n```', '<pre tabindex="0"><code>&lt;b&gt;</code></pre>'],
  ['!> Hot.', '<div role="note" class="rich-note" data-tone="danger"><p>Hot.</p></div>'],
  ['| a |\n|--:|\n| 1 |', '<th data-align="right">a</th></tr></thead><tbody><tr><td data-align="right">1</td>'],
  ['<iframe onload=x>', '<p>&lt;iframe onload=x&gt;</p>'],
  ['<!-- nothing to render -->', '<div class="rich-text">plain</div>'],
])('renders %j', (text, html) => {
  expect(rendered(text)).toContain(html);
});
