import type { Link, Parents, RootContent, Table, TableRow } from 'mdast';
import { Fragment, type ReactNode } from 'react';
import { shortLabel } from '../../parsers/facts/links.ts';
import { textOf } from '../../parsers/rich-text/nodes.ts';
import { Highlighted } from './highlighted.tsx';

type Highlights = readonly string[] | undefined;

/** Draws the mdast of `toRichText`, whose links are already safe. */
export function drawChildren(parent: Parents, highlights: Highlights): ReactNode {
  return parent.children.map((child, index) => <Fragment key={index}>{draw(child, highlights)}</Fragment>);
}

function draw(node: RootContent, highlights: Highlights): ReactNode {
  if (node.type === 'link') return drawLink(node, highlights);
  if (node.type === 'table') return drawTable(node, highlights);
  const content =
    'value' in node ? (
      <Highlighted text={node.value} highlights={highlights} />
    ) : (
      'children' in node && drawChildren(node, highlights)
    );
  switch (node.type) {
    case 'paragraph':
      return <p>{content}</p>;
    case 'heading':
      // An entry's own headings are no part of the page's outline.
      return <p className="rich-heading">{content}</p>;
    case 'list':
      return node.ordered ? <ol start={node.start ?? 1}>{content}</ol> : <ul>{content}</ul>;
    case 'listItem':
      return <li data-checked={node.checked ?? undefined}>{content}</li>;
    case 'blockquote':
      return node.data?.tone ? (
        <div role="note" className="rich-note" data-tone={node.data.tone}>
          {content}
        </div>
      ) : (
        <blockquote>{content}</blockquote>
      );
    case 'code':
      return (
        <pre tabIndex={0}>
          <code>{content}</code>
        </pre>
      );
    case 'inlineCode':
      return <code>{content}</code>;
    case 'strong':
      return <strong>{content}</strong>;
    case 'emphasis':
      return <em>{content}</em>;
    case 'delete':
      return <del>{content}</del>;
    case 'break':
      return <br />;
    case 'thematicBreak':
      return <hr />;
    default:
      return content;
  }
}

/** A bare address of an issue is shown as its number, unless that would hide what a search found. */
function drawLink(link: Link, highlights: Highlights): ReactNode {
  const short = textOf(link) === link.url ? shortLabel(link.url) : undefined;
  const hidesMatch = highlights?.some((words) => words.includes('/') && link.url.toLowerCase().includes(words));
  return (
    <a href={link.url} title={link.url} target="_blank" rel="noreferrer">
      {short && !hidesMatch ? <Highlighted text={short} highlights={highlights} /> : drawChildren(link, highlights)}
    </a>
  );
}

function drawTable({ children: [head, ...body], align }: Table, highlights: Highlights): ReactNode {
  const drawRow = (row: TableRow, Cell: 'th' | 'td', key?: number): ReactNode => (
    <tr key={key}>
      {row.children.map((cell, column) => (
        <Cell key={column} data-align={align?.[column] ?? undefined}>
          {drawChildren(cell, highlights)}
        </Cell>
      ))}
    </tr>
  );
  return (
    <div className="rich-table" tabIndex={0}>
      <table>
        <thead>{head && drawRow(head, 'th')}</thead>
        <tbody>{body.map((row, index) => drawRow(row, 'td', index))}</tbody>
      </table>
    </div>
  );
}
