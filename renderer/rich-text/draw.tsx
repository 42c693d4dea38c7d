import type { Link, Parents, RootContent, Table, TableRow } from 'mdast';
import { createElement, type ReactNode } from 'react';
import { shortLabel } from '../../parsers/facts/links.ts';
import { textOf } from '../../parsers/rich-text/nodes.ts';
import { highlighted } from './highlighted.tsx';

export interface Drawing {
  highlights?: readonly string[];
  /** Draws words and inline code, but not those of a link or a code block, in place of `highlighted`. */
  drawText?: (text: string) => ReactNode;
}

const TAGS: Partial<Record<RootContent['type'], string>> = {
  paragraph: 'p',
  inlineCode: 'code',
  strong: 'strong',
  emphasis: 'em',
  delete: 'del',
};

/** Draws the mdast of `toRichText`, whose links are already safe. */
export function drawChildren(parent: Parents, drawing: Drawing): ReactNode {
  return parent.children.map((child, index) => draw(child, drawing, index));
}

function draw(node: RootContent, drawing: Drawing, key: number): ReactNode {
  if (node.type === 'link') return drawLink(node, drawing, key);
  if (node.type === 'table') return drawTable(node, drawing, key);
  const content = contentOf(node, drawing);
  switch (node.type) {
    case 'heading':
      // An entry's own headings are no part of the page's outline.
      return (
        <p key={key} className="rich-heading">
          {content}
        </p>
      );
    case 'list':
      return node.ordered ? (
        <ol key={key} start={node.start ?? 1}>
          {content}
        </ol>
      ) : (
        <ul key={key}>{content}</ul>
      );
    case 'listItem':
      return (
        <li key={key} data-checked={node.checked ?? undefined}>
          {content}
        </li>
      );
    case 'blockquote':
      return node.data?.tone ? (
        <div key={key} role="note" className="rich-note" data-tone={node.data.tone}>
          {content}
        </div>
      ) : (
        <blockquote key={key}>{content}</blockquote>
      );
    case 'code':
      return (
        <pre key={key} tabIndex={0}>
          <code>{content}</code>
        </pre>
      );
    case 'break':
      return <br key={key} />;
    case 'thematicBreak':
      return <hr key={key} />;
    default: {
      const tag = TAGS[node.type];
      return tag ? createElement(tag, { key }, content) : content;
    }
  }
}

function contentOf(node: RootContent, drawing: Drawing): ReactNode {
  if (!('value' in node)) return 'children' in node && drawChildren(node, drawing);
  if (drawing.drawText && node.type !== 'code') return drawing.drawText(node.value);
  return highlighted(node.value, drawing.highlights);
}

/** A bare address of an issue is shown as its number, unless that would hide what a search found. */
function drawLink(link: Link, { highlights }: Drawing, key: number): ReactNode {
  const short = textOf(link) === link.url ? shortLabel(link.url) : undefined;
  const hidesMatch = highlights?.some((words) => words.includes('/') && link.url.toLowerCase().includes(words));
  return (
    <a key={key} href={link.url} title={link.url} target="_blank" rel="noreferrer">
      {short && !hidesMatch ? highlighted(short, highlights) : drawChildren(link, { highlights })}
    </a>
  );
}

function drawTable({ children: [head, ...body], align }: Table, drawing: Drawing, key: number): ReactNode {
  const drawRow = (row: TableRow, Cell: 'th' | 'td', place?: number): ReactNode => (
    <tr key={place}>
      {row.children.map((cell, column) => (
        <Cell key={column} data-align={align?.[column] ?? undefined}>
          {drawChildren(cell, drawing)}
        </Cell>
      ))}
    </tr>
  );
  return (
    <div key={key} className="rich-table" tabIndex={0}>
      <table>
        <thead>{head && drawRow(head, 'th')}</thead>
        <tbody>{body.map((row, index) => drawRow(row, 'td', index))}</tbody>
      </table>
    </div>
  );
}
