import './start.css';
import { ClipboardPaste, Crosshair, FlaskConical, FolderOpen, PackageSearch, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LibraryState, SourceSummary } from '../../engine/api.ts';
import { ageOf, countOfEntries, plural, someOf } from '../../parsers/wording.ts';
import { baseName } from '../base-name.ts';
import { useEngine } from '../client/queries.ts';
import { runCommand, useCommands } from '../commands/handlers.ts';
import { KeyHint } from '../commands/key-hint.tsx';
import type { CommandId } from '../commands/table.ts';
import { Failed } from '../controls/empty-state.tsx';
import { Notice } from '../controls/notice.tsx';
import { impactOf, timelineOf } from '../navigation/places.ts';
import { hrefOf } from '../navigation/route.ts';

interface StartAction {
  command: CommandId;
  icon: LucideIcon;
  title: string;
  text: string;
}

const ACTIONS: readonly StartAction[] = [
  {
    command: 'open-address',
    icon: FolderOpen,
    title: 'Open release notes',
    text: 'A file, folder, URL or package',
  },
  {
    command: 'open-project',
    icon: Crosshair,
    title: 'Check a project',
    text: 'What an upgrade hits, by file and line',
  },
  {
    command: 'discover',
    icon: PackageSearch,
    title: 'Find installed packages',
    text: 'Collections already on this machine',
  },
  { command: 'paste-text', icon: ClipboardPaste, title: 'Paste a changelog', text: 'Even one copied from a web page' },
];

const SAMPLES: StartAction = {
  command: 'add-samples',
  icon: FlaskConical,
  title: 'Try the samples',
  text: 'Three small sources and a project that uses them. No network needed.',
};

export function StartView(): ReactNode {
  const { data: library, error, refetch } = useEngine('library', {});
  useCommands({ refresh: () => runCommand('refresh-all') });
  if (error) return <Failed title="The library could not be read" error={error} retry={refetch} />;
  if (!library) return null;
  const { sources, damaged } = library;
  const entryCount = sources.reduce((sum, source) => sum + source.entryCount, 0);
  return (
    <div className="start">
      <div>
        <header>
          <h2>{sources.length > 0 ? 'Your library' : 'What happens if I upgrade?'}</h2>
          <p className="muted">
            {sources.length > 0
              ? `${plural(sources.length, 'source')} with ${countOfEntries(entryCount)}, all readable offline.`
              : 'Browse, search and diff release notes, and see which changes hit your own code.'}
          </p>
        </header>
        {damaged.length > 0 && (
          <Notice tone="warning" title={`${plural(damaged.length, 'stored file')} could not be read.`}>
            Nothing was overwritten. Set aside as: {damaged.join(', ')}
          </Notice>
        )}
        <div className="start-actions">
          {(sources.length > 0 ? ACTIONS : [SAMPLES, ...ACTIONS]).map(({ command, icon: Icon, title, text }) => (
            <button
              key={command}
              type="button"
              className={command === SAMPLES.command ? 'start-action primary-action' : 'start-action'}
              onClick={() => runCommand(command)}
            >
              <Icon />
              <span className="spacer">
                <strong>{title}</strong> <span className="muted">{text}</span>
              </span>
              <KeyHint command={command} />
            </button>
          ))}
        </div>
        <News library={library} />
        <p className="count start-hints">
          <span>Drop files anywhere</span>
          <span>
            <KeyHint command="search" /> search
          </span>
          <span>
            <KeyHint command="command-menu" /> commands
          </span>
          <span>
            <KeyHint command="shortcuts" /> shortcuts
          </span>
        </p>
      </div>
    </div>
  );
}

function News({ library: { sources, projects } }: { library: LibraryState }): ReactNode {
  const linkTo = ({ id, name }: SourceSummary, detail: string): Link => ({
    href: hrefOf(timelineOf(id)),
    name,
    detail,
  });
  const updated = sources.filter(({ newVersions }) => newVersions.length > 0);
  const failed = sources.filter(({ failure }) => failure);
  return (
    <>
      <Links
        title="New since you last looked"
        links={updated.map((source) => linkTo(source, someOf(source.newVersions, 4)))}
      />
      <Links
        title="Could not be refreshed"
        links={failed.map((source) =>
          linkTo(source, `${source.failure} The copy was read ${ageOf(source.fetchedAt)}.`),
        )}
      />
      <Links
        title="Recent projects"
        links={projects.map((path) => ({ href: hrefOf(impactOf(path)), name: baseName(path), detail: path }))}
      />
    </>
  );
}

interface Link {
  href: string;
  name: string;
  detail: string;
}

function Links({ title, links }: { title: string; links: Link[] }): ReactNode {
  return (
    links.length > 0 && (
      <section className="start-links">
        <h3>{title}</h3>
        {links.map(({ href, name, detail }) => (
          <a key={href} href={href}>
            <strong>{name}</strong> <span className="muted">{detail}</span>
          </a>
        ))}
      </section>
    )
  );
}
