// Declares what Diesel's `table! { users (id) { id -> Integer, } }` writes: a module `users` with `table` and a value for
// each column, and within it a module `dsl`, where the table has its own name.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { headOf } from './attributes.ts';
import type { ItemScopes } from './imports.ts';
import { PATH, type Place, partsOf, textBetween } from './place.ts';

/** Returns whether the statement is such a table. */
export function declareTable(statement: Syntax, home: ItemScopes, outer: Place): boolean {
  const { b } = outer.file;
  const node = statement.type === 'expression_statement' ? partsOf(statement)[0] : statement;
  if (!node || !/^(?:diesel::)?table$/.test(node.field('macro')?.text ?? '')) return false;
  const head = partsOf(node.child('token_tree'));
  const [name, body] = [head.findLast(({ type }) => type === 'identifier'), head.at(-1)];
  const parts = partsOf(body);
  const gap = (i: number): string => textBetween(parts[i]?.end ?? 0, parts[i + 1]?.start ?? 0, outer).trim();
  const columns = parts.filter(({ type }, i) => type === 'identifier' && gap(i) === '->');
  if (!name || !body || columns.length === 0) return false;

  const [members, dsl] = [b.scope(NONE), b.scope(NONE)];
  const visible = (scope: number) => ({ members: scope, extra: { exports: scope, public: scope } });
  const written = { ...headOf(node, name, body.start, outer), visibility: 'public' };
  const module = b.declare({ kind: 'module', label: 'Module', ...written, ...visible(members) });
  for (const scope of [home.scope, home.exports, home.public])
    if (scope !== undefined) b.bind(scope, written.name, b.ref(module), Space.type);
  b.define(members, { kind: 'module', name: 'dsl', parent: module, ...visible(dsl) }, Space.type);

  const trait = (called: string): TermId => b.type(b.member(b.import('::diesel'), called, Space.type));
  const value = { kind: 'variable', parent: module, static: true, visibility: 'public' } as const;
  const space = PATH | Space.type;
  const table = b.define(
    members,
    { ...written, ...value, label: 'Constant', name: 'table', type: trait('Table') },
    space,
  );
  b.bind(dsl, written.name, b.ref(table), space);
  for (const column of columns) {
    const fields = headOf(column, column, parts[parts.indexOf(column) + 1]?.end ?? column.end, outer);
    const id = b.define(members, { ...fields, ...value, label: 'Field', type: trait('Column') }, space);
    b.bind(dsl, fields.name, b.ref(id), space);
  }
  return true;
}
