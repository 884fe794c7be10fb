// Follows what each variable holds along the paths through a body. Each branch starts from a copy of the variables,
// and where branches meet, one that differs becomes a union. A test of a variable's class narrows it in its branch.
import { NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { words } from '../../../syntax/words.ts';
import { guardCase, guardIf } from './conditions.ts';
import { type Frame, type Place, partsOf } from './place.ts';
import { assignTo, setVariable } from './variables.ts';

const CLASS_TESTS = words('is_a? kind_of? instance_of?');
const CLAUSES = words('rescue else ensure');
const TARGET_LISTS = words('left_assignment_list destructured_left_assignment rest_assignment exception_variable');

/** Reads paths of which one is taken, and gives the union of their values. */
export function branches(at: Place, paths: ((inner: Place) => TermId)[]): TermId {
  const { b } = at.file;
  const { frame } = at;
  const start = frame.values;
  const inner = { ...at, inBranch: true };
  const ends = paths.map((read) => {
    frame.values = new Map(start);
    frame.isDead = false;
    return { value: read(inner), values: frame.values, isDead: frame.isDead as boolean };
  });
  const live = ends.filter(({ isDead }) => !isDead);
  frame.values = new Map();
  frame.isDead = live.length === 0;
  for (const name of new Set(ends.flatMap(({ values }) => [...values.keys()]))) {
    const held = live.flatMap(({ values }) => values.get(name) ?? []);
    // An instance variable that some path leaves alone holds whatever its field does.
    if (name.startsWith('@') && (held.length < live.length || !held.length)) continue;
    frame.values.set(name, held.length ? b.union(held) : b.literal('null'));
  }
  return live.length ? b.union(live.map(({ value }) => value)) : b.literal('null');
}

function assignedIn(root: Syntax): Set<string> {
  const names = new Set<string>();
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const { type, role, parent } = node;
    const isTarget = (role === 'left' && parent?.type.endsWith('assignment')) || TARGET_LISTS.has(parent?.type ?? '');
    if (isTarget && (type === 'identifier' || type === 'instance_variable')) names.add(node.text);
    for (const child of node.children) pending.push(child);
  }
  return names;
}

/** Reads code that may run any number of times. A variable that it assigns holds, in it and after it, all its values. */
export function repeated(node: Syntax, { file: { b }, frame }: Place, read: () => void): void {
  const names = frame.values.size ? [...assignedIn(node)].filter((name) => frame.values.has(name)) : [];
  const { isDead } = frame;
  const unions = names.map((name) => {
    const options = [frame.values.get(name) ?? NONE];
    const term = b.term(['union', options]);
    frame.carried.set(name, [...(frame.carried.get(name) ?? []), options]);
    frame.values.set(name, term);
    return [name, term] as const;
  });
  read();
  for (const [name, term] of unions) {
    frame.carried.get(name)?.pop();
    frame.values.set(name, term);
  }
  frame.isDead = isDead;
}

function narrow(variable: Syntax | undefined, types: Syntax[], frame: Frame, { file: { b } }: Place): void {
  const held = variable?.type === 'identifier' ? frame.values.get(variable.text) : undefined;
  if (!variable || held === undefined || !types.length) return;
  if (!types.every(({ type }) => type === 'constant' || type === 'scope_resolution')) return;
  const narrowed = b.union(types.map(({ term }) => b.op('instance', term, held)));
  frame.values.set(variable.text, b.term(['cast', held, narrowed]));
}

/** Narrows by a condition that has been read and is known to hold. */
function assume(condition: Syntax | undefined, at: Place): void {
  const pending = condition ? [condition] : [];
  for (let test = pending.pop(); test; test = pending.pop()) {
    if (test.type === 'binary' && (test.hasToken('&&') || test.hasToken('and'))) pending.push(...partsOf(test));
    else if (test.type === 'call' && CLASS_TESTS.has(test.field('method')?.text ?? ''))
      narrow(test.field('receiver'), partsOf(test.field('arguments')), at.frame, at);
  }
}

export function readSequence(nodes: Syntax[], at: Place): TermId {
  let last = at.file.b.literal('null');
  for (const node of nodes) last = at.file.read(node, at);
  return last;
}

/** Reads statements with their `rescue`, `else` and `ensure` clauses. */
export function readBody(node: Syntax, at: Place): TermId {
  const parts = partsOf(node);
  const main = parts.filter(({ type }) => !CLAUSES.has(type));
  const rescues = parts.filter(({ type }) => type === 'rescue');
  const before = rescues.length ? new Map(at.frame.values) : undefined;
  let value = readSequence(main, at);
  if (before) {
    const { isDead } = at.frame;
    const otherwise = node.child('else');
    const finished = (inner: Place): TermId => {
      inner.frame.isDead = isDead;
      return otherwise ? at.file.read(otherwise, inner) : value;
    };
    const rescued = (clause: Syntax) => (inner: Place) => readRescue(clause, before, inner);
    value = branches(at, [finished, ...rescues.map(rescued)]);
  }
  const { isDead } = at.frame;
  at.file.read(node.child('ensure'), at);
  at.frame.isDead = isDead;
  return value;
}

function readRescue(clause: Syntax, before: ReadonlyMap<string, TermId>, at: Place): TermId {
  const { b, read } = at.file;
  const { values } = at.frame;
  for (const [name, term] of before) values.set(name, b.union([term, values.get(name) ?? term]));
  const classes = partsOf(clause.field('exceptions')).map((each) => b.op('instance', read(each, at)));
  const [variable] = partsOf(clause.field('variable'));
  if (variable) assignTo(variable, classes.length ? b.union(classes) : b.literal('error'), at);
  return clause.field('body') ? read(clause.field('body'), at) : b.literal('null');
}

export function readIf(node: Syntax, at: Place): TermId {
  const { b, read } = at.file;
  const condition = node.field('condition');
  read(condition, at);
  const written = [node.field('consequence') ?? node.field('body'), node.field('alternative')];
  const holds = node.type.startsWith('unless') ? 1 : 0;
  const paths = written.map((part, index) => (inner: Place) => {
    if (index === holds) assume(condition, inner);
    return part ? read(part, inner) : b.literal('null');
  });
  const value = branches(at, paths);
  guardIf(condition, holds ? written.toReversed() : written, value, at);
  return value;
}

/** Binds the variables of a pattern, and reads the constants and expressions in it. */
export function readPattern(root: Syntax | undefined, at: Place): void {
  const pending = root ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const isShorthand = node.type === 'keyword_pattern' && !node.field('value');
    if (node.type === 'identifier') assignTo(node, NONE, at);
    else if (isShorthand) setVariable(node.field('key')?.text ?? '', NONE, at);
    else if (/_reference_pattern$/.test(node.type)) readSequence(partsOf(node), at);
    else if (/_(?:pattern|parameter)$/.test(node.type)) pending.push(...partsOf(node));
    else at.file.read(node, at);
  }
}

export function readCase(node: Syntax, at: Place): TermId {
  const { b, read } = at.file;
  const subject = node.field('value');
  read(subject, at);
  const arm = (clause: Syntax) => (inner: Place) => {
    if (clause.type === 'when') {
      const tests = clause.fields('pattern').flatMap(partsOf);
      readSequence(tests, inner);
      narrow(subject, tests, inner.frame, inner);
    } else {
      readPattern(clause.field('pattern'), inner);
      read(clause.field('guard'), inner);
    }
    return clause.field('body') ? read(clause.field('body'), inner) : b.literal('null');
  };
  const arms = node.children.filter(({ type }) => type === 'when' || type === 'in_clause').map(arm);
  const otherwise = node.child('else');
  const value = branches(at, [...arms, (inner) => (otherwise ? read(otherwise, inner) : b.literal('null'))]);
  guardCase(node, value, at);
  return value;
}

export function readLoop(node: Syntax, at: Place): TermId {
  const { b, read } = at.file;
  const variable = node.field('pattern');
  if (variable) assignTo(variable, b.op('element', read(partsOf(node.field('value'))[0], at)), at);
  repeated(node, at, () => {
    read(node.field('condition'), at);
    read(node.field('body'), { ...at, next: undefined });
  });
  return NONE;
}

/** Reads `return`, `next`, `break` and their kin. */
export function readJump(node: Syntax, at: Place): TermId {
  const { b, read } = at.file;
  const values = partsOf(node.child('argument_list')).map((value) => read(value, at));
  const leaves = node.type === 'return' ? at.returns : node.type === 'next' ? at.next : undefined;
  if (leaves !== undefined)
    b.assign(leaves, values.length > 1 ? b.term(['list', values]) : (values[0] ?? b.literal('null')));
  at.frame.isDead = true;
  return b.literal('null');
}
