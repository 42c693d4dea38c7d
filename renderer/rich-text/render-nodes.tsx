import type { Link, Parents, RootContent, Table, TableRow } from 'mdast';
import { createElement, type ReactNode } from 'react';
import { shortLabel } from '../../parsers/facts/links.ts';
import { textOf } from '../../parsers/rich-text/nodes.ts';
import { WebLink } from './web-link.tsx';

export interface RenderOptions {
  /** Renders words and inline code, but not those of a link or a code block. */
  renderText?: (text: string) => ReactNode;
}

const TAGS: Partial<Record<RootContent['type'], string>> = {
  paragraph: 'p',
  inlineCode: 'code',
  strong: 'strong',
  emphasis: 'em',
  delete: 'del',
};

/** Renders the mdast of `toRichText`, whose links are already safe. */
export function renderChildren(parent: Parents, options: RenderOptions): ReactNode {
  return parent.children.map((child, index) => renderNode(child, options, index));
}

function renderNode(node: RootContent, options: RenderOptions, key: number): ReactNode {
  if (node.type === 'link') return renderLink(node, key);
  if (node.type === 'table') return renderTable(node, options, key);
  const content = contentOf(node, options);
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

function contentOf(node: RootContent, options: RenderOptions): ReactNode {
  if (!('value' in node)) return 'children' in node && renderChildren(node, options);
  if (options.renderText && node.type !== 'code') return options.renderText(node.value);
  return node.value;
}

/** A bare URL of an issue is shown as its number. */
function renderLink(link: Link, key: number): ReactNode {
  const short = textOf(link) === link.url ? shortLabel(link.url) : undefined;
  return (
    <WebLink key={key} url={link.url}>
      {short ?? renderChildren(link, {})}
    </WebLink>
  );
}

function renderTable({ children: [head, ...body], align }: Table, options: RenderOptions, key: number): ReactNode {
  const renderRow = (row: TableRow, Cell: 'th' | 'td', place?: number): ReactNode => (
    <tr key={place}>
      {row.children.map((cell, column) => (
        <Cell key={column} data-align={align?.[column] ?? undefined}>
          {renderChildren(cell, options)}
        </Cell>
      ))}
    </tr>
  );
  return (
    <div key={key} className="rich-table" tabIndex={0}>
      <table>
        <thead>{head && renderRow(head, 'th')}</thead>
        <tbody>{body.map((row, index) => renderRow(row, 'td', index))}</tbody>
      </table>
    </div>
  );
}
