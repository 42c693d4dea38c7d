export { createLoadedDocuments as createHoldings, type LoadedDocuments as Holdings } from './loaded-documents.ts';
