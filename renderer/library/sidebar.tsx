import './sidebar.css';
import { CloudOff, Crosshair, ListFilter, Plus, TriangleAlert } from 'lucide-react';
import { memo, useEffect, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { SourceSummary } from '../../engine/api.ts';
import { ageOf, plural } from '../../parsers/wording.ts';
import { baseName } from '../base-name.ts';
import { useLibrary } from '../client/queries.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { runCommand, useCommands } from '../commands/handlers.ts';
import { KeyHint } from '../commands/key-hint.tsx';
import { bringIntoView } from '../controls/bring-into-view.ts';
import { filterByName } from '../controls/filter-by-name.ts';
import icon from '../icon.svg?no-inline';
import { prefetchSoon } from '../list/prefetch.ts';
import { impactOf, timelineOf } from '../navigation/places.ts';
import { hrefOf } from '../navigation/route.ts';
import { navigate } from '../navigation/visit.ts';
import { usePreferences } from '../shell/preferences.ts';

/** The most recent ones. They are listed by path, so that opening one does not move it. */
const MAX_PROJECTS = 4;

/** `source` and `project` are the ones on screen. */
export const Sidebar = memo(function Sidebar({ source, project }: { source?: string; project?: string }): ReactNode {
  const library = useLibrary();
  const shown = usePreferences(({ sidebar }) => sidebar);
  return (
    <nav className="sidebar" aria-label="Library" hidden={!shown}>
      <a className="brand" href={hrefOf({ view: 'start' })}>
        <img src={icon} alt="" />
        Relnotes
      </a>
      <div className="sidebar-heading">
        <h2>Projects</h2>
        <CommandButton command="open-project" icon={Plus} />
      </div>
      <div className="sidebar-rows">
        {library?.projects
          .slice(0, MAX_PROJECTS)
          .sort()
          .map((path) => (
            <a
              key={path}
              className="sidebar-row"
              href={hrefOf(impactOf(path))}
              title={path}
              aria-current={path === project && 'page'}
            >
              <Crosshair className="muted" />
              <span className="ellipsis">{baseName(path)}</span>
            </a>
          ))}
        {library?.projects.length === 0 && (
          <button type="button" className="sidebar-row muted" onClick={() => runCommand('open-project')}>
            See what an upgrade hits
          </button>
        )}
      </div>
      <div className="sidebar-heading">
        <h2>
          Sources {library && library.sources.length > 0 && <span className="count">{library.sources.length}</span>}
        </h2>
        <CommandButton command="open-address" icon={Plus} />
      </div>
      {library && <Sources sources={library.sources} current={source} />}
      {library && library.damaged.length > 0 && (
        <a className="sidebar-status" data-tone="warning" href={hrefOf({ view: 'start' })}>
          <TriangleAlert /> {plural(library.damaged.length, 'damaged file')} set aside
        </a>
      )}
      {library?.offline && (
        <p className="sidebar-status" data-tone="muted">
          <CloudOff /> Working offline
        </p>
      )}
    </nav>
  );
});

function Sources({ sources, current }: { sources: readonly SourceSummary[]; current?: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const [typed, setTyped] = useState('');
  const shown = useMemo(() => filterByName(sources, typed, ({ name }) => name), [sources, typed]);
  const position = shown.findIndex(({ id }) => id === current);
  // Enter takes the best match, unless the arrows have opened another since the last letter.
  const [hasMoved, setHasMoved] = useState(false);
  const bestMatch = typed && position !== 0 && !hasMoved ? shown[0]?.id : undefined;
  useEffect(() => void (bestMatch && prefetchSoon(timelineOf(bestMatch))), [bestMatch]);
  useCommands({
    'filter-sources'() {
      flushSync(() => usePreferences.setState({ sidebar: true }));
      field.current?.select();
    },
  });

  function open(index: number): void {
    const next = shown[index];
    if (!next) return;
    setHasMoved(true);
    navigate(timelineOf(next.id));
    if (document.activeElement !== field.current) list.current?.querySelectorAll('a')[index]?.focus();
    const following = shown[index + Math.sign(index - position)];
    prefetchSoon(following && timelineOf(following.id));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const inField = event.target === field.current;
    if (event.key === 'ArrowDown') open(position + 1);
    else if (event.key === 'ArrowUp') open(position - 1);
    else if (inField && (event.key === 'Enter' || event.key === 'Escape')) {
      if (event.key === 'Enter' && bestMatch) open(0);
      setTyped('');
      field.current?.blur();
    } else return;
    event.preventDefault();
  }

  return (
    <div className="sidebar-sources" onKeyDown={onKeyDown}>
      <label className="icon-field" hidden={sources.length === 0}>
        <ListFilter />
        <input
          ref={field}
          aria-label="Filter the sources"
          placeholder="Filter"
          spellCheck={false}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            setHasMoved(false);
          }}
        />
        <KeyHint command="filter-sources" />
      </label>
      <div ref={list} className="sidebar-rows">
        {shown.map((source, index) => (
          <SourceRow
            key={source.id}
            source={source}
            current={index === position}
            tabStop={index === Math.max(0, position)}
          />
        ))}
        {shown.length === 0 && <p className="sidebar-row muted">{typed ? 'No source matches' : 'None yet'}</p>}
      </div>
    </div>
  );
}

interface SourceRowProps {
  source: SourceSummary;
  current: boolean;
  /** Tab stops at one row, and the arrows move between them. */
  tabStop: boolean;
}

const SourceRow = memo(function SourceRow({ source, current, tabStop }: SourceRowProps): ReactNode {
  const { id, name, newest, newVersions, failure, unread, fetchedAt, origin } = source;
  // What tells two sources of one name apart is at the end, so the start is cut first.
  const [, start = name, qualifier] = /^(.+)( \(.+\))$/.exec(name) ?? [];
  const warning = failure ? 'Could not be refreshed' : unread && 'Partly read';
  return (
    <a
      ref={current ? bringIntoView : undefined}
      className="sidebar-row"
      href={hrefOf(timelineOf(id))}
      aria-current={current && 'page'}
      tabIndex={tabStop ? 0 : -1}
      title={[name, origin.type !== 'text' && origin.address, `Read ${ageOf(fetchedAt)}`, failure ?? warning]
        .filter(Boolean)
        .join('\n')}
      onPointerEnter={() => prefetchSoon(timelineOf(id))}
      onFocus={() => current || prefetchSoon(timelineOf(id))}
      onPointerLeave={() => prefetchSoon(undefined)}
    >
      <span className="source-name spacer">
        <span className="ellipsis">{start}</span>
        {qualifier && <span className="ellipsis qualifier">{qualifier}</span>}
      </span>
      {warning && <TriangleAlert className="sidebar-failure" role="img" aria-label={warning} />}
      {newVersions.length > 0 && (
        <span className="tag solid" data-tone="accent">
          {newVersions.length} new
        </span>
      )}
      <span className="count ellipsis">{newest}</span>
    </a>
  );
});
