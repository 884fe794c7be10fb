// Reads macro invocations in expressions. The grammar gives their arguments only as tokens, so these are parsed again
// as a list, a block or a `match`, to find the calls inside.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { findLocal } from '../../../syntax/walk.ts';
import { stringOf } from './attributes.ts';
import { collection, expression, itemsOf, unmarked } from './expressions.ts';
import { lineAt, markLocal, offsetAt, PATH, type Place, partsOf, standard, textBetween } from './place.ts';
import { lastName, usePath } from './types.ts';

/** Macros whose arguments are text, or code for later, so that nothing in them runs here. */
export const QUOTING =
  /^(?:stringify|cfg|env|option_env|include\w*|macro_rules|quote\w*|parse_quote\w*|concat_idents)$/;
const DIVERGING = new Set(['panic', 'unreachable', 'todo', 'unimplemented', 'bail']);
const MATCHING = /^(?:debug_)?(?:assert_)?matches$/;
/** The macros that take a format string, by its position among their arguments. */
const FORMATTING = [
  /^(?:format|format_args|e?print(?:ln)?|panic|unreachable|todo|unimplemented|anyhow|bail|trace|debug|info|warn|error)$/,
  /^(?:write(?:ln)?|(?:debug_)?assert|ensure|log)$/,
  /^(?:debug_)?assert_(?:eq|ne)$/,
];
/** Limits macros within macros, since each level parses all the text inside it once more. */
export const MAX_NESTING = 32;

interface Reparsed {
  node: Syntax;
  at: Place;
}

/** Parses `text`, which stands for the source from `start` on, character for character. */
export function reparse(text: string, start: number, at: Place): Reparsed | undefined {
  if (at.nesting >= MAX_NESTING) return undefined;
  const { root, error } = at.file.parse(text);
  const [first] = partsOf(root);
  const node = first?.type === 'expression_statement' ? partsOf(first)[0] : first;
  return node && !error ? { node, at: { ...at, shift: at.shift + start, nesting: at.nesting + 1 } } : undefined;
}

export const insideOf = (tree: Syntax): string => tree.text.slice(1, -1);

function asMatch(tree: Syntax, at: Place): Reparsed | undefined {
  const gaps = tree.children.map((child, i) => textBetween(child.end, tree.children[i + 1]?.start ?? tree.end, at));
  const i = gaps.findIndex((gap) => gap.includes(','));
  if (i < 0) return undefined;
  const comma = (tree.children[i]?.end ?? 0) + (gaps[i]?.indexOf(',') ?? 0) - tree.start - 1;
  const inside = insideOf(tree).replace(/,\s*$/, '');
  const text = `match ${inside.slice(0, comma)}{${inside.slice(comma + 1)}\n=>()};`;
  return reparse(text, tree.start + 1 - 'match '.length, at);
}

/** In a macro with a syntax of its own, reads each run of tokens that looks like a path, or a chain of calls and fields. */
function readCallChains(tree: Syntax, at: Place): TermId {
  const parts = partsOf(tree);
  const gap = (i: number): string =>
    textBetween(parts[i - 1]?.end ?? tree.start, parts[i]?.start ?? tree.end, at).trim();
  for (let first = 0, next = 1; first < parts.length; first = next++) {
    const continues = (part: Syntax | undefined): boolean =>
      part?.type === 'token_tree'
        ? /^!?$/.test(gap(next)) && (gap(next) === '!' || !part.text.startsWith('{'))
        : part !== undefined && /^(?:\??\s*\.|::)$/.test(gap(next));
    const head = parts[first] as Syntax;
    if (head.type !== 'token_tree') while (continues(parts[next])) next++;
    const run = parts.slice(first, next);
    const groups = run.filter(({ type }) => type === 'token_tree');
    // In `select!`, what stands between `=` and `=>` is a future.
    const isPattern =
      (/^(?:=>|=$|=[^=])/.test(gap(next)) && !/=\s*(?:&\s*)?$/.test(gap(first))) ||
      /(?:\bfn|\bstruct|[.$#@]|::)$/.test(gap(first));
    const isJsonValue = gap(first) === ':' && parts[first - 1]?.type === 'string_literal' && head.type === 'identifier';
    const isChain = head.type !== 'token_tree' && (run.length > 1 || isJsonValue) && !isPattern;
    const chain = isChain && reparse(`${textBetween(head.start, run.at(-1)?.end ?? head.end, at)};`, head.start, at);
    if (chain) expression(chain.node, chain.at);
    else if (!gap(first).endsWith('#')) for (const group of groups) at.file.descent.into(inGroup, group, at);
  }
  return NONE;
}

function inGroup(tree: Syntax, at: Place): TermId {
  const body = tree.text.startsWith('{') && tree.text.includes(';') && reparse(`${tree.text};`, tree.start, at);
  return body ? expression(body.node, body.at) : readCallChains(tree, at);
}

/** Makes a string template of what `format!` builds, so that a URL built with it can be followed. */
function template(list: Syntax | undefined, args: TermId[], at: Place): TermId {
  const { b } = at.file;
  const [first, ...rest] = partsOf(list);
  if (!first?.type.endsWith('string_literal')) return b.literal('string');
  let next = 0;
  const hole = (name: string): TermId => {
    const given = /^\d*$/.test(name)
      ? Number(name || next++)
      : rest.findIndex((argument) => argument.field('left')?.text === name);
    const local = findLocal(at.locals, name);
    return given >= 0 ? (args[given + 1] ?? NONE) : local === undefined ? b.name(at.scope, name, PATH) : b.ref(local);
  };
  const parts = [...stringOf(first).matchAll(/\{\{|\}\}|\{(\w*)[^{}]*\}|[^{}]+/g)].map(([text, name]) =>
    name === undefined ? b.string(/^[{}]/.test(text) ? text.slice(1) : text) : hole(name),
  );
  return b.term(['template', parts]);
}

/** Records the names that a format string captures, as in `"{count} of {LIMIT}"`. */
function readCaptures({ node, at }: Reparsed, position: number): void {
  const { b } = at.file;
  const args = partsOf(node);
  const format = args[position];
  if (!format?.type.endsWith('string_literal')) return;
  const given = new Set(args.map((argument) => argument.field('left')?.text));
  for (const { 1: name, index } of format.text.matchAll(/\\u\{|\\.|\{\{|\{([A-Za-z_]\w*)(?=[:}])/g)) {
    if (!name) continue;
    const start = format.start + index + 1;
    if (given.has(name) || findLocal(at.locals, name) !== undefined) markLocal(start, at);
    else b.site('REFERENCES', b.name(at.scope, name, PATH), at.owner, lineAt(start, at), offsetAt(start, at), name);
  }
}

/**
 * `name = value` in a macro's arguments is a keyword argument, and assigns nothing. Unless the macro `isKnown`, it may
 * take a bare name for a field's, though a local has that name.
 */
function argumentsOf({ node, at }: Reparsed, isKnown: boolean): TermId[] {
  if (node.field('length')) return itemsOf(node, at);
  return partsOf(node).map(
    (item) =>
      (isKnown ? undefined : unmarked(item, at)) ??
      expression(item.type === 'assignment_expression' ? item.field('right') : item, at),
  );
}

/** Reads the expressions that an attribute gives a test, as in `#[case(Shell::Bash, 1)]`. */
export function readCases(tree: Syntax, at: Place): void {
  const list = reparse(`[${insideOf(tree)}];`, tree.start, at);
  if (list) argumentsOf(list, true);
}

export function invocation(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const [path, tree] = [node.field('macro'), node.child('token_tree')];
  if (!path || !tree) return NONE;
  const name = lastName(path).text;
  const macro = usePath('REFERENCES', path, Space.macro, at);
  if (QUOTING.test(name)) return NONE;
  const matched = MATCHING.test(name) && asMatch(tree, at);
  if (matched) {
    expression(matched.node, matched.at);
    return b.literal('bool');
  }
  const list = tree.children.length ? reparse(`[${insideOf(tree)}];`, tree.start, at) : undefined;
  const position = FORMATTING.findIndex((names) => names.test(name));
  if (list && position >= 0) readCaptures(list, position);
  const args = list ? argumentsOf(list, position >= 0 || /^(?:vec|json|dbg|pin|ready)$/.test(name)) : [];
  if (!list && tree.children.length) {
    const body = tree.text.includes(';') && reparse(`{${insideOf(tree)}};`, tree.start, at);
    if (body) expression(body.node, body.at);
    else readCallChains(tree, at);
  }
  if (DIVERGING.has(name)) return b.literal('null');
  if (name === 'vec') return collection(args, 'vec::Vec', at);
  if (name === 'format') return b.term(['cast', template(list?.node, args, at), standard('string::String', [], at)]);
  if (name === 'concat') return b.term(['template', args]);
  if (name === 'ready' || name === 'try' || name === 'try_outcome') return b.op('try', args[0] ?? NONE);
  if (name === 'dbg' || name === 'pin') return args[0] ?? NONE;
  return b.term(['op', 'macro', [macro, ...args], name]);
}
