// Reads assignments: to variables, to properties, into arrays, and by destructuring.
import { type DeclId, NONE, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression, indexed, property } from './expressions.ts';
import { declareProperty } from './members.ts';
import { operatorOf } from './narrowing.ts';
import { assignToCase } from './pest.ts';
import type { Place } from './place.ts';
import { stringValue } from './strings.ts';
import { Sought } from './vocabulary.ts';

const MAX_DEPTH = 32;

const isProperty = ({ type }: Syntax): boolean =>
  type === 'member_access_expression' || type === 'scoped_property_access_expression';

/** The property of this class that `$this->a` or `self::$a` names. Old code declares one by assigning it. */
function ownProperty(target: Syntax, at: Place): DeclId | undefined {
  const [holder, name] = partsOf(target);
  if (!at.class || !name || !/^(?:\$this|self|static)$/.test(holder?.text ?? '')) return undefined;
  if (target.type !== 'member_access_expression') return at.class.properties.get(name.text);
  if (name.type !== 'name' || at.variables.get('$this') === NONE) return undefined;
  const known = at.class.properties.get(`$${name.text}`);
  if (known !== undefined || !at.class.standsAlone) return known;
  const { bindings = [] } = at.file.b.facts.scopes[at.class.members] ?? {};
  if (bindings.some(([bound, space]) => bound === name.text && space === Sought.property)) return undefined;
  return declareProperty(name, target, { visibility: 'public', signature: target.text }, { ...at, class: at.class });
}

/** `$rows[] = $row` gives `$rows` a new value: the array with that item in it. */
function store(target: Syntax, value: TermId, at: Place, depth: number): void {
  const { b } = at.file;
  const [array, key] = partsOf(target);
  if (!array) return;
  expression(key, at);
  const before = peek(array, at);
  const type = b.op('php:put', before, value);
  const name = stringValue(key);
  const entries = name === undefined ? [] : [b.term(['spread', before]), b.term(['named', name, value])];
  const whole = !key
    ? b.op('+', before, b.term(['list', [value]]))
    : name === undefined
      ? NONE
      : b.term(['object', entries]);
  assignTo(array, b.term(['cast', whole, type]), at, depth + 1);
}

/** The term for what a target holds before it is assigned. It records no site. */
function peek(target: Syntax, at: Place, depth = 0): TermId {
  const { b } = at.file;
  const [holder, name] = partsOf(target);
  if (target.text === '$this') return at.class ? b.self(at.class.decl) : NONE;
  if (target.type === 'variable_name') return at.variables.get(target.text) ?? NONE;
  if (!holder || depth > MAX_DEPTH) return NONE;
  if (target.type === 'subscript_expression') return b.op('element', peek(holder, at, depth + 1));
  const own = isProperty(target) ? ownProperty(target, at) : undefined;
  if (own !== undefined) return b.ref(own);
  const isNamed = target.type === 'member_access_expression' && name?.type === 'name';
  return isNamed ? b.member(peek(holder, at, depth + 1), name.text, Sought.property) : NONE;
}

function destructure(list: Syntax, value: TermId, at: Place, depth: number): void {
  const { b, text } = at.file;
  const parts = partsOf(list);
  let [position, from] = [0, list.start];
  for (const [i, part] of parts.entries()) {
    // Commas are not in the tree, and `[, $second]` skips an item by one.
    const gap = text.slice(from, part.start);
    position += gap.split(',').length - 1;
    from = part.end;
    const key = gap.includes('=>') ? parts[i - 1] : undefined;
    if (text.slice(part.end, parts[i + 1]?.start ?? part.end).includes('=>')) expression(part, at);
    else assignTo(part, key ? indexed(value, key, at) : b.term(['item', value, position]), at, depth + 1);
  }
}

/** Notes an assignment to a property that this file's class does not declare, for the rules to find. */
function assignElsewhere(target: Syntax, value: TermId, at: Place): void {
  const { b } = at.file;
  const member = b.facts.terms[target.term];
  if (member?.[0] !== 'member') return;
  if (at.pestCase !== undefined && member[1] === b.self(at.pestCase)) assignToCase(at.pestCase, member[2], value, at);
  b.op('=', target.term, value);
  const module = b.decl(b.module);
  module.extra ??= {};
  module.extra.phpWrites ??= [];
  module.extra.phpWrites.push([member[2], target.term, value]);
}

/** `array_push($rows, $row)` and its kin take the array by reference. After one, no item's position is known. */
export function changeArray(name: string, [array, ...rest]: readonly Syntax[], at: Place): void {
  const { b } = at.file;
  if (!array || (array.type !== 'variable_name' && !isProperty(array))) return;
  const added = /push|unshift/.test(name)
    ? b.op('element', b.term(['tuple', rest.map(({ term }) => term)]))
    : undefined;
  const spliced = name === 'array_splice' && rest[2] ? NONE : undefined;
  const value = b.op('php:put', array.term, added ?? spliced ?? b.literal('null'));
  const own = isProperty(array) ? ownProperty(array, at) : undefined;
  if (array.type === 'variable_name') at.variables.assign(array.text, value, at.owner);
  else if (own === undefined) assignElsewhere(array, value, at);
  else b.assign(own, value);
}

export function assignTo(target: Syntax | undefined, value: TermId, at: Place, depth = 0): void {
  if (!target) return;
  const { b } = at.file;
  const { variables } = at;
  if (target.type === 'variable_name') {
    const name = target.text;
    const stated = variables.stated.get(name) ?? (depth === 0 ? variables.stated.get('') : undefined);
    b.local(target.start + 1);
    if (name !== '$this') variables.assign(name, value, at.owner, stated);
    target.term = variables.get(name) ?? NONE;
  } else if (depth > MAX_DEPTH) expression(target, at);
  else if (target.type === 'by_ref') assignTo(target.children[0], value, at, depth + 1);
  else if (target.type === 'list_literal') destructure(target, value, at, depth);
  else if (target.type === 'subscript_expression') store(target, value, at, depth);
  else if (isProperty(target)) {
    variables.forget(target.text);
    const own = ownProperty(target, at);
    target.term = property(target, at, 'WRITES');
    if (own === undefined) assignElsewhere(target, value, at);
    else b.assign(own, value);
  } else expression(target, at);
}

export function assignment(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const target = node.field('left') ?? node.field('argument');
  const written = node.field('right');
  let value = expression(written, at);
  if (target && node.type !== 'assignment_expression' && node.type !== 'reference_assignment_expression') {
    const [before, operator] = [peek(target, at), operatorOf(node)];
    if (operator === '??=') value = b.fallback(before, value);
    else if (operator === '.=') value = b.term(['template', [before, value]]);
    else value = operator === '+=' ? b.op('+', before, value) : b.literal('scalar');
  }
  const isAlias = node.type === 'reference_assignment_expression' && target?.type === 'variable_name';
  if (isAlias) at.variables.unbind(target.text);
  assignTo(target, value, at);
  if (isAlias && written?.type === 'variable_name')
    at.variables.share(written.text, at.owner, at.variables, target.text);
  return target?.type === 'variable_name' && at.variables.stated.size ? target.term : value;
}
