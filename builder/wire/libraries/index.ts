import type { LibraryMeanings } from '../../flow/libraries.ts';
import { text } from '../../flow/values.ts';
import type { Tree } from '../../source/tree.ts';
import { callJoiner, type Functions, STANDARD_FUNCTIONS } from './functions.ts';
import { rubyCall } from './ruby.ts';
import { ENVIRONMENT_FUNCTIONS, variableAt } from './settings/environment.ts';
import { settingsFor } from './settings/index.ts';
import { callTextMethod } from './strings.ts';

/** Tells the value evaluator what libraries' calls mean. `own` are the functions that a protocol's frameworks add. */
export function librariesWith(own: Functions, isWanted: LibraryMeanings['isWanted'], tree: Tree): LibraryMeanings {
  const functions = [...STANDARD_FUNCTIONS, ...ENVIRONMENT_FUNCTIONS, ...own];
  return {
    isWanted,
    call: (origin, call) => functions.find(([name]) => name.test(origin))?.[1](call),
    method: callTextMethod,
    helper: callJoiner,
    configured: (symbol, flow, own) => settingsFor(tree, symbol.unit).configured?.(symbol, flow, own),
    lookUp: (expr, flow) => settingsFor(tree, expr.unit).lookUp?.(expr, flow) ?? rubyCall(expr, flow),
    // `value` is that of a member of Python's `Enum`.
    isSameText: (member) => member === 'href' || member === 'value',
    // Go's `http.MethodGet` is a plain string, which patterns are built from.
    constant(origin) {
      const method = /^net\/http\.Method([A-Z][a-z]+)$/.exec(origin)?.[1];
      return method === undefined ? variableAt(origin) : text(method.toUpperCase());
    },
    // `MethodGet`, `GET` and `"get"` name one thing.
    canonical: (name) => /^(?:method_?)?(get|post|put|patch|delete|head|options)$/.exec(name.toLowerCase())?.[1],
  };
}
