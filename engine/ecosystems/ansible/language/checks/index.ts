import type { LanguageCheck } from '../check.ts';
import { actionMapping } from './action-mapping.ts';
import { argsWithKeyValues } from './args-with-key-values.ts';
import { boolFilter } from './bool-filter.ts';
import { conditionalEmpty } from './conditional-empty.ts';
import { conditionalInBraces } from './conditional-in-braces.ts';
import { conditionalNotBoolean } from './conditional-not-boolean.ts';
import { conditionalNotString } from './conditional-not-string.ts';
import { conditionalSyntax } from './conditional-syntax.ts';
import { emptyArgs } from './empty-args.ts';
import { fromYamlFilter } from './from-yaml-filter.ts';
import { includeVarsExtensions } from './include-vars-extensions.ts';
import { includeVarsIgnoreFiles } from './include-vars-ignore-files.ts';
import { injectedFact } from './injected-fact.ts';
import { inventoryVariableName } from './inventory-variable-name.ts';
import { listBuiltAsText } from './list-built-as-text.ts';
import { noneResult } from './none-result.ts';
import { omitInLoop } from './omit-in-loop.ts';
import { playHosts } from './play-hosts.ts';
import { privateAttribute } from './private-attribute.ts';
import { rangeResult } from './range-result.ts';
import { resultInConditional } from './result-in-conditional.ts';
import { setFactBoolean } from './set-fact-boolean.ts';
import { stringFilterOnList } from './string-filter-on-list.ts';
import { suppressedException } from './suppressed-exception.ts';
import { templateInConditional } from './template-in-conditional.ts';
import { templateInDebugVar } from './template-in-debug-var.ts';
import { undefinedInTest } from './undefined-in-test.ts';
import { varsDictionary } from './vars-dictionary.ts';
import { varsList } from './vars-list.ts';
import { vaultFilterId } from './vault-filter-id.ts';

export const CHECKS: readonly LanguageCheck[] = [
  actionMapping,
  argsWithKeyValues,
  boolFilter,
  conditionalEmpty,
  conditionalInBraces,
  conditionalNotBoolean,
  conditionalNotString,
  conditionalSyntax,
  emptyArgs,
  fromYamlFilter,
  includeVarsExtensions,
  includeVarsIgnoreFiles,
  injectedFact,
  inventoryVariableName,
  listBuiltAsText,
  noneResult,
  omitInLoop,
  playHosts,
  privateAttribute,
  rangeResult,
  resultInConditional,
  setFactBoolean,
  stringFilterOnList,
  suppressedException,
  templateInConditional,
  templateInDebugVar,
  undefinedInTest,
  varsDictionary,
  varsList,
  vaultFilterId,
];
