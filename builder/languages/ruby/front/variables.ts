// Reads and assignments of locals, instance variables, globals and constants. A local has no declaration: its name
// stands for the term that was last assigned to it.
import { signatureOf } from '../../../facts/builder.ts';
import { type Decl, NONE, type SiteKind, Space, type TermId } from '../../../facts/facts.ts';
import { positionOf, use } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { constantPath, docAbove, fieldOf } from './members.ts';
import { type Place, partsOf } from './place.ts';

export function setVariable(name: string, value: TermId, { frame }: Place): void {
  frame.values.set(name, value);
  for (const options of frame.carried.get(name) ?? []) options.push(value);
}

/** Reads `A` or `A::B`. `kind` is that of the last name's site. */
export function readConstant(node: Syntax, at: Place, kind: SiteKind = 'REFERENCES'): TermId {
  const { b, read } = at.file;
  const name = node.field('name') ?? node;
  const holder = node.field('scope');
  const term = holder
    ? b.member(read(holder, at), name.text, Space.type)
    : b.name(name === node ? at.scope : b.top, name.text, Space.type);
  node.term = use(kind, term, name, node, at);
  return term;
}

/** What `@a`, `@@a` or `$a` names. A class variable is a static field of the class that is written around it. */
function sigilTerm({ type, text, start }: Syntax, at: Place): TermId {
  const { b } = at.file;
  // The word after `@` is no use of a method of that name.
  if (type !== 'global_variable') b.local(start + text.lastIndexOf('@') + 1);
  if (type === 'global_variable') return b.name(b.top, text, Space.macro);
  return b.member(type === 'class_variable' ? b.op('class', b.self(at.nesting)) : at.self, text, Space.value);
}

export function readSigil(node: Syntax, at: Place): TermId {
  const term = use('REFERENCES', sigilTerm(node, at), node, node, at);
  return at.frame.values.get(node.text) ?? term;
}

const assignedBy = (name: Syntax, statement: Syntax, at: Place): Partial<Decl> => ({
  ...positionOf(name, statement),
  signature: signatureOf(statement.text.slice(0, 400).split('\n')[0] ?? ''),
  doc: docAbove(statement, at),
});

function assignSigil(node: Syntax, value: TermId, at: Place): void {
  const { b } = at.file;
  const shared = { holder: node.type === 'class_variable' ? at.nesting : b.module, isStatic: node.text[1] === '@' };
  const side = node.type === 'instance_variable' ? at.fields : shared;
  const term = use('WRITES', sigilTerm(node, at), node, node, at);
  if (side) b.assign(fieldOf(node.text, side, assignedBy(node, node.parent ?? node, at), at), value);
  else b.op('=', term, value);
  if (node.type === 'instance_variable') setVariable(node.text, value, at);
}

function assignConstant(node: Syntax, value: TermId, at: Place): void {
  const { b, read } = at.file;
  const name = node.field('name') ?? node;
  read(node.field('scope'), at);
  const details = assignedBy(name, node.parent ?? node, at);
  const extra = { constantPath: constantPath(node), inBranch: at.inBranch };
  b.declare({
    kind: 'variable',
    name: name.text,
    parent: at.nesting,
    label: 'Constant',
    static: true,
    value,
    extra,
    ...details,
  });
}

/** Records the call of `name=` for a target whose receiver has been read. */
function assignAttribute(node: Syntax, value: TermId, at: Place): void {
  const { b } = at.file;
  const receiver = node.field('receiver')?.term ?? NONE;
  const name = node.field('method') ?? node;
  const call = b.term(['call', b.member(receiver, `${name.text}=`, Space.method), [value]]);
  b.site('CALLS', call, at.owner, name.line, name.start, `${node.text.slice(-100)}=`);
  b.op('=', b.member(receiver, name.text, Space.method), value);
}

/** Records a use of the method for an operator. It makes an edge only if the tree defines that method. */
export function useOperator(receiver: TermId, operator: string, where: Syntax, at: Place): void {
  const { b } = at.file;
  b.site('REFERENCES', b.term(['op', 'operator', [receiver], operator]), at.owner, where.line, where.start, operator);
}

function destructure(node: Syntax, value: TermId, at: Place): void {
  const { b } = at.file;
  const targets = partsOf(node);
  const written = b.facts.terms[value];
  const isFlat = written?.[0] === 'list' && written[1].every((item) => b.facts.terms[item]?.[0] !== 'spread');
  const rest = targets.findIndex(({ type }) => type === 'rest_assignment' || type === 'splat_parameter');
  targets.forEach((target, index) => {
    const item = (): TermId => (isFlat ? (written[1][index] ?? NONE) : b.term(['item', value, index]));
    const inner = index === rest ? partsOf(target)[0] : target;
    if (inner) assignTo(inner, rest >= 0 && index >= rest ? NONE : item(), at);
  });
}

/** `isRead` says that the target's own parts have been read, as for `a.b += 1`. */
export function assignTo(node: Syntax, value: TermId, at: Place, isRead = false): void {
  const { b, read, descent } = at.file;
  switch (node.type) {
    case 'identifier':
      b.local(node.start);
      setVariable(node.text, value, at);
      break;
    case 'instance_variable':
    case 'class_variable':
    case 'global_variable':
      assignSigil(node, value, at);
      break;
    case 'constant':
    case 'scope_resolution':
      assignConstant(node, value, at);
      break;
    case 'call':
      if (!isRead) read(node.field('receiver'), at);
      assignAttribute(node, value, at);
      break;
    case 'element_reference':
      if (!isRead) for (const part of partsOf(node)) read(part, at);
      useOperator(node.field('object')?.term ?? NONE, '[]=', node, at);
      break;
    default:
      descent.visit((list, place) => destructure(list, value, place), node, at);
  }
}

export function readAssignment(node: Syntax, at: Place): TermId {
  const { b, read } = at.file;
  const [left, right] = [node.field('left'), node.field('right')];
  if (!left) return NONE;
  // In `a = a`, and in a block on the right, the name is a local already.
  if (left.type === 'identifier' && !at.frame.values.has(left.text)) at.frame.values.set(left.text, b.literal('null'));
  const isConstant = left.type === 'constant' || left.type === 'scope_resolution';
  if (node.type === 'assignment' || isConstant) {
    const value = read(right, at);
    const made = b.facts.terms[value];
    // `Point = Struct.new(:x)` has declared the class under this name.
    if (!(isConstant && made?.[0] === 'decl' && b.decl(made[1]).kind === 'type' && right?.type === 'call'))
      assignTo(left, value, at);
    return value;
  }
  const before = read(left, at);
  const given = read(right, { ...at, inBranch: true });
  const operator = node.field('operator')?.type;
  const isMemo = operator === '||=' || operator === '&&=';
  const changed = operator === '+=' ? b.op('+', before, given) : NONE;
  const value = isMemo ? b.fallback(before, given) : changed;
  assignTo(left, isMemo && left.type !== 'identifier' ? given : value, at, true);
  if (left.type === 'instance_variable') at.frame.values.set(left.text, value);
  return value;
}
