import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hrefOf, routeOf, type Route } from '../../renderer/navigation/route.ts';

const text = fc.string({ unit: 'grapheme', minLength: 1 });

test('every view comes back from its URL, whatever its text holds', () => {
  fc.assert(
    fc.property(text, text, (source, word) => {
      const filter = {
        kinds: ['breaking' as const],
        hints: true,
        subject: word,
        groups: [word, source],
        review: 'left' as const,
      };
      const routes: Route[] = [
        { view: 'start' },
        { view: 'timeline', source, at: word, filter },
        { view: 'diff', source, from: word, to: word, groupBy: 'subject', part: 'guides' },
        { view: 'guide', source, file: word, groupBy: 'deadline' },
        { view: 'compare', old: { source: word, file: word }, new: { source }, filter: { statuses: ['dropped'] } },
        { view: 'search', text: word, source },
        {
          view: 'impact',
          request: { project: source, to: { 'a/b': word }, notes: { 'a.b': [word] } },
          dependency: word,
        },
      ];
      for (const route of routes) expect(routeOf(hrefOf(route))).toEqual(route);
    }),
    { seed: 1 },
  );
});

test.for([
  ['', { view: 'start' }],
  ['#/nowhere', { view: 'start' }],
  ['#/impact', { view: 'start' }],
  ['#/source/a%/diff', { view: 'timeline', source: 'a%' }],
  ['#/source/a?kind=odd&review=maybe', { view: 'timeline', source: 'a' }],
] as const)('makes the best of the URL %j', ([hash, route]) => {
  expect(routeOf(hash)).toEqual(route);
});
