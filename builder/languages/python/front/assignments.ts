// Reads assignments. A variable of a module or a class is one node, however often it is assigned. A local gets a new
// declaration at each assignment.

import { remembered } from '../../../../src/common/collections.ts';
import { docOf, signatureOf } from '../../../facts/builder.ts';
import { type Decl, type DeclId, NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { definesType } from './aliases.ts';
import { annotation, isBareQualifier } from './annotations.ts';
import { attribute, expression, operation } from './expressions.ts';
import type { Frame } from './frame.ts';
import { addExports } from './imports.ts';
import { UNPACKING } from './locals.ts';
import { stringValue } from './strings.ts';
import { nodeFields, partsOf, type Walk } from './walk.ts';

const MAX_SIGNATURE = 120;
const MAX_UNPACKING = 50;

/** The string on the line after an assignment documents it. */
function docAfter(statement: Syntax): string | undefined {
  const line = statement.parent?.type === 'expression_statement' ? statement.parent : statement;
  const siblings = line.parent?.children ?? [];
  let [low, high] = [0, siblings.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((siblings[middle] as Syntax).start < line.end) low = middle + 1;
    else high = middle;
  }
  const next = siblings[low];
  return docOf(stringValue(next?.type === 'expression_statement' ? next.children[0] : next) ?? '');
}

/** The one node of a module's or a class's variable. */
export function variableNode(walk: Walk, frame: Frame, name: Syntax, statement: Syntax): DeclId {
  frame.variables ??= new Map();
  return remembered(frame.variables, name.text, () => {
    const whole = statement.type === 'assignment' ? statement : name;
    const label = frame.kind === 'class' ? 'Field' : /^_*[A-Z][A-Z\d_]+$/.test(name.text) ? 'Constant' : 'Variable';
    return walk.facts.declare({
      kind: 'variable',
      name: name.text,
      parent: frame.decl,
      ...nodeFields(label, name, whole),
      signature: signatureOf(whole.text.slice(0, MAX_SIGNATURE) + (whole.end - whole.start > MAX_SIGNATURE ? '…' : '')),
      doc: docAfter(whole),
    });
  });
}

/** Adds a value that a function assigns to a `global` variable. */
export function addToVariable(walk: Walk, frame: Frame, name: Syntax, value: TermId): void {
  if (frame.given.has(name.text) && !frame.variables?.has(name.text)) return;
  const id = variableNode(walk, frame, name, name);
  walk.facts.assign(id, value);
  if (!frame.flow.has(name.text)) frame.bind(name.text, walk.facts.ref(id));
}

function assignName(walk: Walk, frame: Frame, name: Syntax, value: TermId | undefined, statement: Syntax): void {
  const { facts } = walk;
  const { text } = name;
  const local: Decl = { kind: 'variable', name: text, parent: frame.decl, type: frame.declared.get(text), value };
  if (frame.kind === 'module' || frame.kind === 'class') {
    const id = variableNode(walk, frame, name, statement);
    if (facts.decl(id).at !== name.start) walk.site('WRITES', facts.ref(id), name, text);
    facts.decl(id).type ??= local.type;
    if (value !== undefined) facts.assign(id, value);
    const isOnly = (frame.locals.get(text) ?? 1) === 1;
    frame.bind(text, facts.ref(isOnly ? id : facts.declare({ ...local, partOf: id })));
    return;
  }
  const term = facts.ref(facts.declare(local));
  frame.bind(text, term);
  const escaped = frame.escapes?.get(text);
  if (escaped === 'global') {
    walk.globalWrites.push([name, value ?? NONE]);
    walk.site('WRITES', facts.name(facts.top, text), name, text);
    return;
  }
  facts.local(name.start);
  if (escaped) {
    let outer = frame.parent;
    while (outer && (outer.kind !== 'function' || !outer.locals.has(text) || outer.escapes?.has(text)))
      outer = outer.parent;
    outer?.bind(text, facts.union([outer.flow.get(text) ?? term, term]));
  }
}

function assignAttribute(
  walk: Walk,
  target: Syntax,
  value: TermId | undefined,
  statement: Syntax,
  type?: TermId,
): void {
  const { facts, frame } = walk;
  const written = attribute(walk, target, 'WRITES');
  target.term = written;
  if (walk.widened.has(written)) for (const [key, term] of frame.flow) if (term === written) frame.flow.delete(key);
  if (value !== undefined) facts.op('setattr', written, value);
  const [object, name, owner] = [target.field('object'), target.field('attribute'), frame.class];
  if (!owner || !name || object?.type !== 'identifier') return;
  const self = facts.self(owner.decl);
  const receiver = walk.lookup(object.text);
  if (receiver !== self && receiver !== facts.op('class', self)) return;
  owner.fields ??= [];
  owner.fields.push({ name, statement, value, type, inConstructor: facts.decl(frame.decl).name === '__init__' });
}

function unpack(walk: Walk, target: Syntax, value: TermId, statement: Syntax, depth: number): void {
  const { facts } = walk;
  const parts = partsOf(target);
  const isGroup = parts.length === 1 && !/^list$|^list_pattern$/.test(target.type) && !/,\s*\)?$/.test(target.text);
  const starred = parts.findIndex(({ type }) => type.startsWith('list_splat'));
  const source = facts.facts.terms[value];
  const items = source?.[0] === 'tuple' && starred < 0 && source[1].length === parts.length ? source[1] : undefined;
  const itemAt = (i: number): TermId => {
    if (isGroup) return value;
    if (i === starred) return facts.term(['list', [facts.op('element', value)]]);
    return items?.[i] ?? facts.term(['item', value, starred >= 0 && i > starred ? i - parts.length : i]);
  };
  for (const [i, part] of parts.entries()) assignTo(walk, part, itemAt(i), statement, depth + 1);
}

/** Gives each name in a target a variable of its own, so that a later use sees only the assignments that reach it. */
export function assignTo(walk: Walk, target: Syntax | undefined, value: TermId, statement: Syntax, depth = 0): void {
  if (!target) return;
  if (target.type === 'identifier') assignName(walk, walk.frame, target, value, statement);
  else if (target.type === 'attribute') assignAttribute(walk, target, value, statement);
  else if (UNPACKING.has(target.type) && depth < MAX_UNPACKING) unpack(walk, target, value, statement, depth);
  else if (target.type === 'subscript') walk.facts.op('setitem', expression(walk, target), value);
  else expression(walk, target);
}

/** `f = wrap(f)` is a decorator spelled out, and `f` still names the function. */
function rewraps({ facts, frame }: Walk, name: string, right: Syntax | undefined): boolean {
  const term = right?.type === 'call' ? facts.facts.terms[frame.flow.get(name) ?? NONE] : undefined;
  if (term?.[0] !== 'decl' || facts.decl(term[1]).kind !== 'function') return false;
  return right?.field('arguments')?.children[0]?.text === name && right.field('function')?.text !== 'property';
}

export function assignment(walk: Walk, node: Syntax): TermId {
  const { frame } = walk;
  const [left, right, written] = [node.field('left'), node.field('right'), node.field('type')];
  const name = left?.type === 'identifier' ? left : undefined;
  const isMember = name && (frame.kind === 'module' || frame.kind === 'class');
  if (name && right && definesType(walk, node, name, right)) return NONE;
  if (name?.text === '__all__' && frame.kind === 'module') addExports(walk, right);
  const kept = name && rewraps(walk, name.text, right);
  // An initialiser's edges start at its variable.
  const outer = walk.owner;
  if (isMember && !kept) walk.owner = variableNode(walk, frame, name, node);
  const type = written && !isBareQualifier(walk, written) ? annotation(walk, written) : undefined;
  const value = right && expression(walk, right);
  if (name && right && frame.kind === 'class')
    for (const reader of walk.readers) reader.field?.(walk, name.text, right);
  walk.owner = outer;
  for (const child of node.children) if (child.type === 'ERROR') expression(walk, child);
  if (name && type !== undefined) frame.declared.set(name.text, type);
  if (name && kept) walk.use('WRITES', name);
  else if (name) assignName(walk, frame, name, value, node);
  else if (left?.type === 'attribute') assignAttribute(walk, left, value, node, type);
  else assignTo(walk, left, value ?? NONE, node);
  return value ?? NONE;
}

export function augmentedAssignment(walk: Walk, node: Syntax): TermId {
  const [left] = node.children;
  const [before = NONE, operand = NONE] = partsOf(node).map((part) => {
    if (part === left && part.type === 'identifier') return walk.narrowed(walk.lookup(part.text));
    return part === left && part.type === 'attribute' ? attribute(walk, part, 'WRITES') : expression(walk, part);
  });
  if (left?.type === 'attribute') walk.facts.op('setattr', before, NONE);
  if (left?.type !== 'identifier') return NONE;
  if (left.text === '__all__') addExports(walk, node.field('right'));
  const operator = node.tokens[0]?.type.slice(0, -1) ?? '';
  assignName(walk, walk.frame, left, operation(walk, operator, before, operand), node);
  return NONE;
}

export function namedExpression(walk: Walk, node: Syntax): TermId {
  const value = expression(walk, node.field('value'));
  const name = node.field('name');
  if (name) assignName(walk, walk.frame.body, name, value, node);
  return value;
}
