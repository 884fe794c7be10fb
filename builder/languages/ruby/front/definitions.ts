// `class`, `module`, `class << self`, `def` and `alias`.
import { append } from '../../../../src/common/collections.ts';
import { signatureOf } from '../../../facts/builder.ts';
import { type Decl, type DeclId, NONE, Space, type TermId } from '../../../facts/facts.ts';
import { positionOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { readFunction } from './functions.ts';
import { constantPath, defineMethod, defineType, docAbove, madeBy, reopen, useAt } from './members.ts';
import { inBodyOf, memberKey, newFrame, onSide, type Place, partsOf, type Side, selfOn } from './place.ts';
import { literalText } from './strings.ts';
import { readConstant } from './variables.ts';

const described = (node: Syntax, name: Syntax, headEnd: number, at: Place): Partial<Decl> => ({
  ...positionOf(name, node),
  signature: signatureOf(at.file.text.slice(node.start, headEnd)),
  doc: docAbove(node, at),
});

/** Reads what a class inherits from. `Migration[7.0]` is taken for the class that it indexes. */
export function readSuperclass(written: Syntax, at: Place): TermId {
  const node = written.type === 'element_reference' ? written.field('object') : written;
  return node && constantPath(node) ? readConstant(node, at, 'EXTENDS') : at.file.read(written, at);
}

export function readClass(node: Syntax, at: Place): TermId {
  const { b, read } = at.file;
  const written = node.field('name');
  if (!written) return NONE;
  const name = written.field('name') ?? written;
  const superclass = node.field('superclass');
  const isModule = node.type === 'module';
  read(written.field('scope'), at);
  const id = defineType(
    {
      name: name.text,
      label: isModule ? 'Trait' : 'Class',
      ...described(node, name, (superclass ?? written).end, at),
      extra: { constantPath: constantPath(written), isModule, inBranch: at.inBranch },
    },
    at,
  );
  const [base] = partsOf(superclass);
  if (base) b.decl(id).bases = [b.type(readSuperclass(base, { ...at, owner: id }))];
  const scope = b.decl(id).members ?? NONE;
  read(node.field('body'), { ...at, ...inBodyOf(at, id), nesting: id, scope, owner: id, frame: newFrame() });
  return NONE;
}

/** A type for the methods of one object, which is `self` if none is written. That local, or `self`, is of it from here on. */
export function singletonOf(object: Syntax | undefined, at: Place): DeclId {
  const { b } = at.file;
  const term = object?.term ?? at.self;
  const holder = defineType({ parent: at.owner, extra: { singletonOf: term } }, at);
  const changed = b.term(['cast', term, b.self(holder)]);
  if (!object || object.type === 'self') at.self = changed;
  else if (object.type === 'identifier' && at.frame.values.has(object.text)) at.frame.values.set(object.text, changed);
  return holder;
}

/** Where `def object.name` and `class << object` put their methods. */
function singletonSide(object: Syntax, at: Place): Side {
  const { b, read } = at.file;
  const isOwn = object.type === 'self' && (at.method === undefined || at.fields?.isStatic);
  if (isOwn) return { holder: at.body.holder, isStatic: at.body.holder !== b.module };

  read(object, at);
  const path = constantPath(object);
  if (path?.join() === b.decl(at.nesting).name) return { holder: at.nesting, isStatic: true };
  return path ? { holder: reopen(path, at), isStatic: true } : { holder: singletonOf(object, at), isStatic: false };
}

export function readSingletonClass(node: Syntax, at: Place): TermId {
  const object = node.field('value');
  if (!object) return NONE;
  const body = { ...singletonSide(object, at) };
  const self = at.file.b.literal('class');
  at.file.read(node.field('body'), { ...at, body, self, fields: undefined, method: undefined, frame: newFrame() });
  return NONE;
}

export function readMethod(node: Syntax, at: Place): TermId {
  const name = node.field('name');
  if (!name) return NONE;
  const object = node.field('object');
  const side = object ? singletonSide(object, at) : at.body;
  const id = defineMethod(name.text, described(node, name, (node.field('parameters') ?? name).end, at), at, side);
  const own = { owner: id, method: id, returns: id, next: undefined, frame: newFrame(), inBranch: false };
  readFunction(node, id, { ...at, ...onSide(at, side.holder, side.isStatic), ...own });
  return at.file.b.string(name.text);
}

/** Declares `name` as another name for the method that `original` names at this point. */
export function defineAlias(statement: Syntax, name: Syntax, original: Syntax, at: Place): void {
  const { b, members } = at.file;
  const oldName = literalText(original) ?? original.text;
  const known = members.get(memberKey(at.body, oldName));
  const sameAs = known === undefined ? b.term(['member', selfOn(b, at.body), oldName, Space.method]) : b.ref(known);
  if (known === undefined) append(at.file.aliased, memberKey(at.body, oldName), sameAs);
  const value = b.term(['call', sameAs, []]);
  const id = defineMethod(
    literalText(name) ?? name.text,
    { ...madeBy(statement, name, at), value, extra: { blockUses: [['passed', value]] } },
    at,
  );
  useAt('CALLS', value, original, { ...at, owner: id });
}

export function readAlias(node: Syntax, at: Place): TermId {
  const [name, original] = [node.field('name'), node.field('alias')];
  if (name && original && name.type !== 'global_variable') defineAlias(node, name, original, at);
  return NONE;
}
