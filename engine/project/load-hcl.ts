import { readFile } from 'node:fs/promises';
import { readHcl, type HclFile } from '../../parsers/project/terraform/hcl.ts';

type HclReader = (text: string) => HclFile;

let loading: Promise<HclReader> | undefined;

/** Compiles the grammar at the first call. */
export function loadHclReader(): Promise<HclReader> {
  loading ??= load();
  return loading;
}

async function load(): Promise<HclReader> {
  const { Language, Parser } = await import('web-tree-sitter');
  // The build copies the files that `import.meta.resolve` names, so these calls must stay literal.
  const runtime = await readFile(new URL(import.meta.resolve('web-tree-sitter/web-tree-sitter.wasm')));
  const grammar = await readFile(
    new URL(import.meta.resolve('@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm')),
  );
  await Parser.init({ wasmBinary: new Uint8Array(runtime).buffer });
  const parser = new Parser().setLanguage(await Language.load(grammar));
  return (text) => readHcl(parser, text);
}
