export { entryBody } from '../../parsers/rich-text/entry-body.ts';
