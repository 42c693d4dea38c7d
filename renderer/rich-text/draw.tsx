import type { Link, Parents, RootContent, Table, TableRow } from 'mdast';
import { Fragment, type ReactNode } from 'react';
import { shortLabel } from '../../parsers/facts/links.ts';
import { textOf } from '../../parsers/rich-text/nodes.ts';
import { Highlighted } from './highlighted.tsx';

export interface Drawing {
  highlights?: readonly string[];
  /** Draws words and inline code, but not those of a link or a code block, in place of `Highlighted`. */
  drawText?: (text: string) => ReactNode;
}

/** Draws the mdast of `toRichText`, whose links are already safe. */
export function drawChildren(parent: Parents, drawing: Drawing): ReactNode {
  return parent.children.map((child, index) => <Fragment key={index}>{draw(child, drawing)}</Fragment>);
}

function draw(node: RootContent, drawing: Drawing): ReactNode {
  if (node.type === 'link') return drawLink(node, drawing);
  if (node.type === 'table') return drawTable(node, drawing);
  const content = contentOf(node, drawing);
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

function contentOf(node: RootContent, drawing: Drawing): ReactNode {
  if (!('value' in node)) return 'children' in node && drawChildren(node, drawing);
  if (drawing.drawText && node.type !== 'code') return drawing.drawText(node.value);
  return <Highlighted text={node.value} highlights={drawing.highlights} />;
}

/** A bare address of an issue is shown as its number, unless that would hide what a search found. */
function drawLink(link: Link, { highlights }: Drawing): ReactNode {
  const short = textOf(link) === link.url ? shortLabel(link.url) : undefined;
  const hidesMatch = highlights?.some((words) => words.includes('/') && link.url.toLowerCase().includes(words));
  return (
    <a href={link.url} title={link.url} target="_blank" rel="noreferrer">
      {short && !hidesMatch ? <Highlighted text={short} highlights={highlights} /> : drawChildren(link, { highlights })}
    </a>
  );
}

function drawTable({ children: [head, ...body], align }: Table, drawing: Drawing): ReactNode {
  const drawRow = (row: TableRow, Cell: 'th' | 'td', key?: number): ReactNode => (
    <tr key={key}>
      {row.children.map((cell, column) => (
        <Cell key={column} data-align={align?.[column] ?? undefined}>
          {drawChildren(cell, drawing)}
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
