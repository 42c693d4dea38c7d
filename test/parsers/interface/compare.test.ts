import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkOptions, resolvePath, type GivenOption } from '../../../parsers/interface/check.ts';
import { compareSubjects } from '../../../parsers/interface/compare.ts';
import type { Field, Subject } from '../../../parsers/interface/model.ts';

const subjectOf = (options: Field[]): Subject => ({
  type: 'modules',
  name: 'brew',
  file: 'f',
  certainty: 'exact',
  options,
});
const a = (more: Partial<Field> = {}): Field => ({ name: 'a', ...more });

describe('compareSubjects', () => {
  it.each<[string, Field, Field, string[]]>([
    ['an option that became an alias', a(), { name: 'b', aliases: ['a'] }, ['renamed a']],
    ['an option whose alias took over', a({ aliases: ['b'] }), { name: 'b' }, ['removed a breaks']],
    ['a lost alias', a({ aliases: ['b'] }), a(), ['removed b breaks']],
    ['a new required option', a(), { name: 'b', required: true }, ['removed a breaks', 'required b breaks']],
    ['yes and true', a({ default: 'yes' }), a({ default: 'True' }), []],
    ['all and [all]', a({ default: 'all' }), a({ default: ['all'] }), []],
    ['1 and 1.0', a({ default: '1' }), a({ default: '1.0' }), []],
    [
      '1.1 and 1.10 as text',
      a({ default: '1.1', type: 'str' }),
      a({ default: '1.10', type: 'str' }),
      ['default a breaks'],
    ],
    ['a default where one was required', a({ required: true }), a({ default: 'x' }), []],
    ['a default that is now described', a(), a({ default: 'x', inferredDefault: true }), []],
    ['none and empty', a(), a({ default: [] }), ['default a breaks inferred']],
    ['a lost choice', a({ choices: ['x', 'no'] }), a({ choices: ['false'] }), ['choice-removed a breaks']],
    ['a block that is now an attribute', a({ shape: 'block' }), a({ shape: 'attribute' }), ['shape a breaks']],
    ['a list that is now a map', a({ kind: 'list' }), a({ kind: 'map' }), ['shape a breaks']],
    ['keys that are no longer described', a({ fields: [a()] }), a(), []],
    [
      'a key of an open dictionary',
      a({ fields: [a()] }),
      a({ fields: [], open: true }),
      ['removed a.a breaks inferred'],
    ],
    ['an option that only the code still hints at', a(), a({ certainty: 'inferred' }), ['removed a breaks inferred']],
    ['a deprecation', a(), a({ deprecated: {} }), ['deprecated a']],
  ])('judges %s', (_, old, next, expected) => {
    const changes = compareSubjects(subjectOf([old]), subjectOf([next])).map(({ action, path, breaking, certainty }) =>
      [action, path.join('.'), breaking && 'breaks', certainty === 'inferred' && certainty].filter(Boolean).join(' '),
    );
    expect(changes).toEqual(expected);
  });

  it('reports a name as removed exactly where the newer version refuses it', () => {
    const fields = fc
      .shuffledSubarray([...'abcdef'])
      .chain((names) =>
        fc
          .nat(names.length)
          .map((count) =>
            names
              .slice(0, count)
              .map((name, index) => ({ name, aliases: names.slice(count + index, count + index + 1) })),
          ),
      );
    const property = fc.property(fields, fields, (old, next) => {
      const removed = compareSubjects(subjectOf(old), subjectOf(next))
        .filter(({ action }) => action === 'removed')
        .map(({ path }) => path[0]);
      const isRefused = (name: string) => checkOptions(subjectOf(next), [{ path: name }]).length > 0;
      for (const { name, aliases } of old) {
        expect(removed.includes(name)).toBe(isRefused(name));
        for (const alias of aliases) expect(removed.includes(alias)).toBe(isRefused(alias) && !removed.includes(name));
      }
      expect(compareSubjects(subjectOf(old), subjectOf(old))).toEqual([]);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('checkOptions', () => {
  const subject = subjectOf([
    { name: 'name', aliases: ['id', 'old'], deprecatedAliases: ['old'], required: true },
    { name: 'kinds', type: 'list', choices: ['x', 'y'] },
    { name: 'set', shape: 'attribute' },
    { name: 'stale', shape: 'block', inferredShape: true },
    { name: 'pots', keyed: true, fields: [{ name: 'size', required: true }, { name: 'lid' }] },
  ]);
  const id = { path: 'id' };

  it.each<[GivenOption[], string[]]>([
    [[id, { path: 'kinds', values: ['x,y'] }, { path: 'set.any.key' }], []],
    [[], ['missing name']],
    [[id, { path: 'stale', shape: 'attribute' }], []],
    [[{ path: 'old' }], ['deprecated name']],
    [[id, { path: 'cup' }, { path: 'cup.size' }], ['unknown cup']],
    [[id, { path: 'kinds', values: ['x', 'z'] }], ['choice kinds']],
    [[id, { path: 'set', shape: 'block' }], ['shape set']],
    [[id, { path: 'pots.mine.lid' }], ['missing pots.size']],
    [[id, { path: 'pots', computed: true }, { path: 'pots.mine.lid' }], []],
    [[id, { path: 'anything', read: true }], []],
  ])('judges %j', (options, expected) => {
    expect(checkOptions(subject, options).map(({ problem, path }) => `${problem} ${path.join('.')}`)).toEqual(expected);
  });

  it('misses nothing where more options may come from an expression', () => {
    expect(checkOptions(subject, [], true)).toEqual([]);
  });

  it("resolves aliases, and leaves out a map's keys", () => {
    expect(resolvePath(subject, 'id').path).toEqual(['name']);
    expect(resolvePath(subject, 'pots.mine.lid')).toMatchObject({ status: 'found', path: ['pots', 'lid'] });
  });
});
