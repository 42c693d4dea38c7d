import { Search } from 'lucide-react';
import { useRef, type KeyboardEvent, type ReactNode } from 'react';
import type { SourceSummary } from '../../engine/api.ts';
import { engineQuery, queryClient } from '../client/queries.ts';
import { handlerOf, runCommand, useCommands } from '../commands/handlers.ts';
import { KeyHint } from '../commands/key-hint.tsx';
import { listInput } from '../list/use-listing.ts';
import { placeOf } from '../navigation/places.ts';
import type { Route, RouteOf } from '../navigation/route.ts';
import { navigate, typeOn } from '../navigation/visit.ts';

/** Typing opens the search, within `scope` if there is one. The arrows move through hits while the caret stays here. */
export function SearchBox({ route, scope }: { route: Route; scope?: SourceSummary }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  /** The view that was open before the typing is one step back. */
  const cameByTyping = useRef(false);
  const search = route.view === 'search' ? route : undefined;
  useCommands({ search: () => field.current?.select() });

  function type(text: string): void {
    if (search) return typeOn({ ...search, text, at: undefined });
    cameByTyping.current = true;
    navigate({ view: 'search', source: scope?.id, text });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'ArrowDown') runCommand('next');
    else if (event.key === 'ArrowUp') runCommand('previous');
    else if (event.key === 'Enter' && search?.text.trim()) void openHit(search);
    else if (event.key === 'Escape') leave();
    else return;
    event.preventDefault();
  }

  function leave(): void {
    if (search && cameByTyping.current) history.back();
    field.current?.blur();
  }

  async function openHit(searched: RouteOf<'search'>): Promise<void> {
    const openSelected = handlerOf('open');
    // Enter can come before the hits for the last letter. It then opens the best of those.
    const listing = openSelected
      ? undefined
      : await queryClient.fetchQuery(engineQuery('list', listInput(searched))).catch(() => undefined);
    const best = listing?.rows[0];
    if (!openSelected && best?.type !== 'entry') return;
    field.current?.blur();
    if (best?.type === 'entry') navigate(placeOf(best));
    else openSelected?.();
  }

  return (
    <label className="icon-field">
      <Search />
      <input
        ref={field}
        type="search"
        aria-label="Search"
        placeholder={`Search ${scope?.name ?? 'every source'}`}
        spellCheck={false}
        value={search?.text ?? ''}
        onChange={({ target }) => type(target.value)}
        onKeyDown={onKeyDown}
        onBlur={() => (cameByTyping.current = false)}
      />
      <KeyHint command="search" />
    </label>
  );
}
