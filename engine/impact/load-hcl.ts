export { loadHclReader } from '../project/load-hcl.ts';
