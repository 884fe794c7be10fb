// Finds the items that a macro invocation declares: those written inside it, the branches of `cfg_if!`, or the
// expansion of a `macro_rules!` from the same file.
import { Space } from '../../../facts/facts.ts';
import { SourceText, type Syntax } from '../../../syntax/syntax.ts';
import { expand, rulesOf } from './expansion.ts';
import { isItem } from './items.ts';
import { insideOf, MAX_NESTING, QUOTING, reparse } from './macros.ts';
import { lineAt, offsetAt, originAt, type Place, partsOf } from './place.ts';
import { print, tokensOf } from './tokens.ts';
import { lastName, usePath } from './types.ts';

export interface MacroItems {
  items: Syntax[];
  at: Place;
  cfg?: string;
}

const statementsOf = (body: Syntax | undefined): Syntax[] =>
  partsOf(body).filter(({ type }) => type !== 'empty_statement');

export function noteMacro(definition: Syntax, name: string, { file }: Place): void {
  const body = tokensOf(definition.text, () => undefined)?.find(({ inner }) => inner);
  file.macros.set(name, rulesOf(body?.inner ?? []));
}

/** The items that stand between a macro's brackets, as they do in one that switches on a feature. */
function wrapped(tree: Syntax, at: Place): MacroItems | undefined {
  const body = reparse(`{${insideOf(tree).replace(/\bstatic ref\b/g, 'static    ')}};`, tree.start, at);
  return body && { items: statementsOf(body.node), at: body.at };
}

/**
 * Reads the branches of `cfg_if! { if #[cfg(a)] { … } else { … } }`, each with the condition under which it is
 * compiled.
 */
function branches(tree: Syntax, at: Place): MacroItems[] | undefined {
  const earlier: string[] = [];
  const held: MacroItems[] = [];
  let own: string[] = [];
  for (const group of tree.children.filter(({ type }) => type === 'token_tree')) {
    if (group.text.startsWith('[')) {
      own = [insideOf(group).replace(/\s+/g, '').replace(/^cfg/, 'all')];
      continue;
    }
    const branch = wrapped(group, at);
    if (!branch) return undefined;
    held.push({ ...branch, cfg: `all(${[...own, `not(any(${earlier.join()}))`].join()})` });
    earlier.push(...own.splice(0));
  }
  return held;
}

/** Expands an invocation of a `macro_rules!` from this file, and parses the result as items. */
function expanded(path: Syntax, tree: Syntax, at: Place): MacroItems | undefined {
  const { file } = at;
  const rules = at.nesting < MAX_NESTING ? file.macros.get(path.text) : undefined;
  const args = rules && tokensOf(tree.text, (offset) => originAt(tree.start + offset, at))?.[0]?.inner;
  const tokens = args && expand(rules, args, file.budget);
  if (!tokens) return undefined;
  const { text, origins } = print(tokens);
  const { root, error } = file.parse(text);
  if (error) return undefined;
  const invocation = file.expansion ?? { bang: offsetAt(path.end, at), endLine: lineAt(tree.end - 1, at) };
  const inner = { ...file, source: new SourceText(text), expansion: { ...invocation, origins } };
  return { items: statementsOf(root), at: { ...at, file: inner, shift: 0, nesting: at.nesting + 1 } };
}

/** The items that an invocation stands for, where they can be told. */
export function itemsInMacro(statement: Syntax, at: Place): MacroItems[] | undefined {
  const node = statement.type === 'expression_statement' ? partsOf(statement)[0] : statement;
  const [path, tree] = [node?.field('macro'), node?.child('token_tree')];
  const name = path && lastName(path).text;
  if (!path || !tree || QUOTING.test(name ?? '')) return undefined;
  const written = name === 'cfg_if' ? undefined : wrapped(tree, at);
  const one = written?.items.some(isItem) ? written : expanded(path, tree, at);
  const held = name === 'cfg_if' ? branches(tree, at) : one && [one];
  if (held) usePath('REFERENCES', path, Space.macro, at);
  return held;
}
