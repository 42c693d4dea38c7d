import { wholeSource } from '../changelog/markup.ts';
import type { Entry } from '../model.ts';

/** An issue, pull request or CVE. `label` is its short form: `#123`, `CVE-2024-1234`. */
export interface Link {
  label: string;
  url: string;
}

/** The paths of GitHub, GitLab, Gitea and Bitbucket. */
const TRACKER_PATH = String.raw`(?:issues|pulls?|merge_requests|pull-requests)/(\d{1,9})`;
const TRACKER_ADDRESS = String.raw`https?://[\w.:-]+/(?:[\w.-]+/)*?${TRACKER_PATH}`;

const TRACKER_LINKS = new RegExp(String.raw`${TRACKER_ADDRESS}\b`, 'g');
const WHOLE_TRACKER_LINK = new RegExp(String.raw`^${TRACKER_ADDRESS}(?:[/#?]\S*)?$`);
const ADVISORY = /\bCVE-\d{4}-\d{4,7}\b|\bGHSA(?:-[a-z0-9]{4}){3}\b/g;

/** `#123` or `CVE-2024-1234`, where an address leads to an issue, a pull request or an advisory. */
export function shortLabel(url: string): string | undefined {
  const number = WHOLE_TRACKER_LINK.exec(url)?.[1];
  return number ? `#${number}` : url.match(ADVISORY)?.[0];
}

/** The issues and pull requests that an entry links to, and the advisories that it names, each once. */
export function linksOf(entry: Entry): Link[] | undefined {
  const trackers = trackerLinks(wholeSource(entry));
  const advisories = advisoryLinks(entry.text);
  return trackers && advisories ? trackers.concat(advisories) : (trackers ?? advisories);
}

function trackerLinks(markup: string): Link[] | undefined {
  const first = markup.indexOf('http');
  if (first === -1) return undefined;
  // antsibull's Markdown escapes the punctuation of addresses.
  const isEscaped = markup.includes('\\', first);
  const source = isEscaped ? markup.slice(first).replaceAll('\\', '') : markup;
  let links: Link[] | undefined;
  TRACKER_LINKS.lastIndex = isEscaped ? 0 : first;
  for (let match = TRACKER_LINKS.exec(source); match; match = TRACKER_LINKS.exec(source)) {
    const link = { label: `#${match[1]}`, url: match[0] };
    if (links) links.push(link);
    else links = [link];
  }
  return links && links.length > 1 ? [...new Map(links.map((link) => [link.url, link])).values()] : links;
}

function advisoryLinks(text: string): Link[] | undefined {
  const labels = (text.includes('CVE-') || text.includes('GHSA-')) && text.match(ADVISORY);
  if (!labels) return undefined;
  return [...new Set(labels)].map((label) => ({
    label,
    url: label.startsWith('CVE')
      ? `https://www.cve.org/CVERecord?id=${label}`
      : `https://github.com/advisories/${label}`,
  }));
}
