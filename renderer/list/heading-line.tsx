import './heading-line.css';
import { GitCompareArrows, TriangleAlert } from 'lucide-react';
import { createContext, memo, use, type ReactNode } from 'react';
import type { HeadingRow, VersionSummary } from '../../engine/api.ts';
import { isRisky } from '../../parsers/kinds.ts';
import { formatNumber, someOf } from '../../parsers/wording.ts';
import { titleWithKey } from '../commands/keys.ts';
import { KindIcon, KindTotals, totalOf } from '../controls/kind.tsx';

/** The versions to flag as having come since the user last looked. */
export const NewVersions = createContext<readonly string[]>([]);

interface HeadingLineProps {
  heading: HeadingRow;
  /** The URL of the diff that starts at this version. */
  diffHref?: string;
}

export const HeadingLine = memo(function HeadingLine({ heading, diffHref }: HeadingLineProps): ReactNode {
  const { level, title, count, kind, version } = heading;
  const Title = level === 1 ? 'h2' : 'h3';
  if (!version) {
    return (
      <div className={`heading-line level-${level}`} data-tone={kind && isRisky(kind) ? kind : 'muted'}>
        {kind && level === 1 && <KindIcon kind={kind} />}
        <Title>{title}</Title>
        <span className="count">{formatNumber(count)}</span>
        {heading.key === 'status:dropped' && (
          <span className="count">No longer listed, which does not mean resolved</span>
        )}
      </div>
    );
  }
  return (
    <div className="heading-line level-1">
      <Title className="version-title">{title}</Title>
      {version.date && <time className="count">{version.date}</time>}
      <div className="tags spacer">
        <VersionFlags version={version} />
        {count === totalOf(version.counts) ? (
          <KindTotals counts={version.counts} hinted={version.hinted} />
        ) : (
          <span className="count">
            {formatNumber(count)} of its {formatNumber(totalOf(version.counts))} entries
          </span>
        )}
        {totalOf(version.counts) === 0 && <span className="count">No notes</span>}
        <UnexpectedBreaking version={version} />
      </div>
      {diffHref && (
        <a
          className="button quiet icon-only row-action"
          href={diffHref}
          tabIndex={-1}
          aria-label={`Compare from ${title}`}
          title={titleWithKey('diff-from')}
        >
          <GitCompareArrows />
        </a>
      )}
    </div>
  );
});

function VersionFlags({ version: { version, yanked, unreleased } }: { version: VersionSummary }): ReactNode {
  return (
    <>
      {use(NewVersions).includes(version) && (
        <span className="tag solid" data-tone="accent">
          New
        </span>
      )}
      {yanked && (
        <span className="tag solid" data-tone="danger">
          Yanked
        </span>
      )}
      {unreleased && (
        <span className="tag" data-tone="muted">
          Not released yet
        </span>
      )}
    </>
  );
}

function UnexpectedBreaking({ version: { unexpectedBreaking } }: { version: VersionSummary }): ReactNode {
  if (!unexpectedBreaking) return null;
  const groups = unexpectedBreaking.flatMap(({ group, count }) => (group ? [`${count} in ${group}`] : []));
  return (
    <span className="unexpected">
      <TriangleAlert />
      Breaking in a minor or patch release{groups.length > 0 && `: ${someOf(groups, 2)}`}
    </span>
  );
}
