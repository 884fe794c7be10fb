// Walks statements, and keeps track of the locals that they declare.
import { NONE, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import type { Locals } from '../../../syntax/walk.ts';
import { declareLocal, reassign, typeDeclaration, valueDeclaration, valuesFor } from './declarations.ts';
import { assigned, expression } from './expressions.ts';
import { functionDeclaration, methodDeclaration } from './functions.ts';
import { typeOf } from './types.ts';
import type { Walk } from './walk.ts';

/**
 * Reads one kind of statement. `start` is where the block's own locals begin: `:=` assigns to those, and shadows all
 * others.
 */
type Reader = (walk: Walk, node: Syntax, start: Locals | undefined) => void;

export function statements(walk: Walk, node: Syntax | undefined, start: Locals | undefined): void {
  for (const child of node?.children ?? []) statement(walk, child, start);
}

const scoped: Reader = (walk, node) => walk.within({}, () => statements(walk, node, walk.locals));

function store(walk: Walk, node: Syntax, values: TermId[], start: Locals | undefined): void {
  const declares = node.hasToken(':=');
  partsOf(node.field('left')).forEach((target, i) => {
    const value = values[i] ?? NONE;
    const name = target.type === 'identifier' ? target.text : undefined;
    const local = name === undefined ? undefined : walk.local(name, declares ? start : undefined);
    if (local !== undefined || (name !== undefined && declares)) walk.declares(target);
    if (local !== undefined) reassign(walk, local, value);
    else if (name !== undefined && declares) declareLocal(walk, name, { value });
    else if (name !== '_') {
      const written = assigned(walk, target);
      if (name !== undefined) walk.topWrites.push([name, value]);
      else if (target.type === 'selector_expression' && value !== NONE)
        walk.facts.op('=', written, node.hasToken('+=') ? walk.facts.op('+', written, value) : value);
    }
  });
}

const assignment: Reader = (walk, node, start) => {
  const targets = partsOf(node.field('left'));
  const values = valuesFor(walk, targets.length, node.field('right'));
  const isAppend = node.hasToken('+=') && targets[0]?.type === 'identifier';
  const stored = isAppend ? [walk.facts.op('+', walk.lookup(targets[0]?.text ?? ''), values[0] ?? NONE)] : values;
  store(walk, node, stored, start);
  for (const child of node.children) if (child.type === 'ERROR') statement(walk, child, start);
};

const range: Reader = (walk, node, start) => {
  const source = expression(walk, node.field('right'));
  store(walk, node, [walk.facts.op('key', source), walk.facts.op('element', source)], start);
};

const returns: Reader = (walk, node) => {
  const values = partsOf(node).flatMap((part) => valuesFor(walk, 1, part));
  if (walk.function === undefined || values.length === 0) return;
  walk.facts.assign(walk.function, values.length > 1 ? walk.facts.term(['tuple', values]) : (values[0] as TermId));
};

function typeCase(walk: Walk, clause: Syntax, name: string | undefined, value: TermId): void {
  const start = walk.locals;
  const [only, ...others] = clause.fields('type').map((type) => typeOf(walk, type));
  const isNarrowed = only !== undefined && only !== NONE && others.length === 0;
  if (name) declareLocal(walk, name, { value, type: isNarrowed ? only : undefined });
  for (const child of clause.children) if (child.role !== 'type') statement(walk, child, start);
}

const typeSwitch: Reader = (walk, node) =>
  walk.within({}, () => {
    const start = walk.locals;
    let value: TermId = NONE;
    walk.declares(node.field('alias'));
    for (const child of node.children) {
      if (child.role === 'value') value = expression(walk, child);
      else if (child.type.endsWith('_case'))
        walk.within({}, () => typeCase(walk, child, node.field('alias')?.text, value));
      else if (child.role !== 'alias') statement(walk, child, start);
    }
  });

const skip: Reader = () => undefined;

const STATEMENTS: Record<string, Reader | undefined> = {
  package_clause: skip,
  import_declaration: skip,
  comment: skip,
  function_declaration: functionDeclaration,
  method_declaration: methodDeclaration,
  type_declaration: typeDeclaration,
  var_declaration: valueDeclaration,
  const_declaration: valueDeclaration,
  short_var_declaration: assignment,
  assignment_statement: assignment,
  receive_statement: assignment,
  range_clause: range,
  return_statement: returns,
  type_switch_statement: typeSwitch,
  block: scoped,
  if_statement: scoped,
  for_statement: scoped,
  expression_switch_statement: scoped,
  select_statement: scoped,
  expression_case: scoped,
  default_case: scoped,
  communication_case: scoped,
  statement_list: statements,
  for_clause: statements,
  labeled_statement: statements,
  ERROR: statements,
};

export function statement(walk: Walk, node: Syntax, start?: Locals): void {
  const read = STATEMENTS[node.type];
  if (read) walk.guarded(() => read(walk, node, start));
  else expression(walk, node);
}
