import type { ExportedFile, ExportFormat, ImpactFormat } from '../api.ts';
import { printableJson } from '../printable.ts';
import { REVIEW_HEADER } from '../review/exchange.ts';
import { htmlReport } from './html-report.ts';
import { markdownReport } from './markdown-report.ts';
import type { Report } from './report.ts';

const MOST_NAME_CHARACTERS = 80;

const FILE_TYPES: Record<ImpactFormat, [ending: string, mediaType: string]> = {
  markdown: ['.md', 'text/markdown'],
  checklist: ['-checklist.md', 'text/markdown'],
  html: ['.html', 'text/html'],
  json: ['.json', 'application/json'],
  sarif: ['.sarif', 'application/sarif+json'],
};

export function exportedFile(title: string, format: ImpactFormat, content: string | object): ExportedFile {
  const [ending, mediaType] = FILE_TYPES[format];
  const text = typeof content === 'string' ? content : `${printableJson(content)}\n`;
  return { fileName: baseName(title) + ending, mediaType, text };
}

export function reportFile(report: Report, format: Exclude<ExportFormat, 'json'>): ExportedFile {
  const text = format === 'html' ? htmlReport(report) : markdownReport(report, format === 'checklist');
  return exportedFile(report.title, format, text);
}

export function jsonFile(title: string, data: object): ExportedFile {
  return exportedFile(title, 'json', { ...REVIEW_HEADER, title, ...data });
}

/** The prefix also keeps it from being a hidden file, an option, or a device name on Windows. */
function baseName(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\d]+(?:\.[\p{L}\d]+)*/gu) ?? [];
  return [...['relnotes', ...words].join('-')].slice(0, MOST_NAME_CHARACTERS).join('');
}
