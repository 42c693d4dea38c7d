import type { ExportedFile, ExportFormat } from '../api.ts';
import { REVIEW_HEADER } from '../review/exchange.ts';
import { htmlReport } from './html-report.ts';
import { markdownReport } from './markdown-report.ts';
import { printableJson } from './printable.ts';
import type { Report } from './report.ts';

const MOST_NAME_CHARACTERS = 80;

export function reportFile(report: Report, format: Exclude<ExportFormat, 'json'>): ExportedFile {
  if (format === 'html')
    return { fileName: `${baseName(report.title)}.html`, mediaType: 'text/html', text: htmlReport(report) };
  const isChecklist = format === 'checklist';
  return markdownFile(report.title, markdownReport(report, isChecklist), isChecklist ? '-checklist' : '');
}

export function markdownFile(title: string, text: string, suffix: string = ''): ExportedFile {
  return { fileName: `${baseName(title)}${suffix}.md`, mediaType: 'text/markdown', text };
}

export function sarifFile(title: string, log: object): ExportedFile {
  return { fileName: `${baseName(title)}.sarif`, mediaType: 'application/sarif+json', text: `${printableJson(log)}\n` };
}

export function jsonFile(title: string, data: object): ExportedFile {
  const text = `${printableJson({ ...REVIEW_HEADER, title, ...data })}\n`;
  return { fileName: `${baseName(title)}.json`, mediaType: 'application/json', text };
}

/** The prefix also keeps it from being a hidden file, an option, or a device name on Windows. */
function baseName(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\d]+(?:\.[\p{L}\d]+)*/gu) ?? [];
  return [...['relnotes', ...words].join('-')].slice(0, MOST_NAME_CHARACTERS).join('');
}
