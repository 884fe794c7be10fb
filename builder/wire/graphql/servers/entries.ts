// The entries of an object whose keys are a schema's fields, and the function that resolves each.
import { NONE, Space } from '../../../facts/facts.ts';
import type { Expr } from '../../../flow/values.ts';
import { only, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { handlerOf } from '../../reading/handlers.ts';
import type { SourceLine } from '../../reading/protocol.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';

const MAX_DEPTH = 8;

/** The entries of an object with those that are spread into it, or the exports of a module. A later one replaces an earlier. */
export function entriesOf(reader: Reader, value: Val, depth = 0): Map<string, Expr> {
  const { flow, base } = reader;
  const within = (inner: Val): [string, Expr][] => (depth < MAX_DEPTH ? [...entriesOf(reader, inner, depth + 1)] : []);
  const entries = value.flatMap((item): [string, Expr][] => {
    if (item.kind === 'object')
      return item.entries.flatMap((entry): [string, Expr][] =>
        entry.name === undefined ? within(flow.value(entry.spread)) : [[entry.name, entry.value]],
      );
    if (item.kind !== 'module') return [];
    return item.parts.flatMap(({ unit, decl }) =>
      (unit.facts.scopes[decl.members ?? NONE]?.bindings ?? []).flatMap(([name, space, id]): [string, Expr][] => {
        const expr = { unit, id, env: base.root };
        if (name === unit.language.traits?.wholeExport) return within(flow.value(expr));
        return space & Space.value && name !== 'default' ? [[name, expr]] : [];
      }),
    );
  });
  return new Map(entries);
}

/** The function that an entry is, or that its `subscribe` or `resolve` is. */
export function resolverIn(reader: Reader, expr: Expr): Sym | undefined {
  const { flow, base } = reader;
  flow.begin(base);
  const value = flow.value(expr);
  if (only('text', value).length || only('literal', value).length) return undefined;
  if (only('object', value).length === 0) return handlerOf(flow, expr);
  const options = entriesOf(reader, value);
  const given = options.get('subscribe') ?? options.get('resolve');
  return given && handlerOf(flow, given);
}

/** A function that is written inline has no line in the facts, so its field's key is sought above its first use of a name. */
export function placeOf({ tree }: Reader, handler: Sym, field = ''): SourceLine {
  const { unit, decl, id, node } = handler;
  if (decl.line) return declaredAt(handler);
  const used = unit.facts.sites.find(([, , owner]) => owner === id)?.[3];
  const first = node.decl.startLine ?? 1;
  const lines = (tree.text(unit.path) ?? '').split('\n').slice(first - 1, used ?? node.decl.endLine);
  const isKey = (line: string): boolean => /(\w+)['"]?\s*[:(,]/.exec(line.replace(/^.*Field\(/, ''))?.[1] === field;
  const index = used ? lines.findLastIndex(isKey) : lines.findIndex(isKey);
  return { owner: handler, line: index < 0 ? (used ?? first) : first + index };
}
