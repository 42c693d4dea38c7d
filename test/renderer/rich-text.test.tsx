import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { RichText } from '../../renderer/rich-text/rich-text.tsx';

const PULL = 'https://github.com/acme/kiln/pull/12';

function rendered(text: string) {
  return renderToStaticMarkup(<RichText markup={{ format: 'markdown', text }} fallback="plain" />);
}

test('shows the URL of an issue as its number, and opens it outside', () => {
  expect(rendered(`Fixed (${PULL}).`)).toContain(
    `(<a href="${PULL}" title="${PULL}" target="_blank" rel="noreferrer">#12</a>).`,
  );
});

test('keeps the words that an author gave a link', () => {
  expect(rendered(`[the fix](${PULL})`)).toContain('>the fix</a>');
});

test('lets the caller render words and code, but not links or code blocks', () => {
  const markup = { format: 'markdown', text: 'a `b` [c](https://x.test)\n```\nd\n```' } as const;
  const html = renderToStaticMarkup(<RichText markup={markup} renderText={(text) => text.toUpperCase()} fallback="" />);
  expect(html.replace(/<[^>]*>/g, '')).toBe('A B cd');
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
