// Declares the methods that Active Record's macros make: associations, scopes and enums.
import { camelize, pluralize, singularize } from 'inflection';
import { type DeclId, NONE, type TermId } from '../../facts/facts.ts';
import { callOf, defineMethod, defineType, defineWriter, madeBy, useAt } from '../../languages/ruby/front/members.ts';
import { onSide, type Place, partsOf, type Reader, type Side, selfOn } from '../../languages/ruby/front/place.ts';
import { literalText } from '../../languages/ruby/front/strings.ts';
import type { Mixing } from '../../languages/ruby/front/vocabulary.ts';
import type { Syntax } from '../../syntax/syntax.ts';

/** A module with no name, mixed into the class before any other, so that the class's own methods win over its. */
export function generated(how: Mixing, at: Place): Side {
  const { b, members } = at.file;
  const key = `${at.body.holder} generated ${how}`;
  let holder: DeclId | undefined = members.get(key);
  if (holder === undefined) {
    holder = defineType({ parent: at.body.holder, extra: { isModule: true } }, at);
    members.set(key, holder);
    const decl = b.decl(at.body.holder);
    decl.extra = { ...decl.extra, mixins: [[how, b.ref(holder)], ...(decl.extra?.mixins ?? [])] };
  }
  return { holder, isStatic: false };
}

/** Where a macro puts a class method. A concern's macros run on each class that includes it. */
export const classSide = (at: Place): Side =>
  at.file.b.decl(at.body.holder).extra?.isModule
    ? generated('extendIncluder', at)
    : { holder: at.body.holder, isStatic: true };

export const association: Reader = ({ node, name: macro, args: [first, scope], options, places }, at) => {
  const { b } = at.file;
  const name = literalText(first);
  if (!first || !name) return undefined;
  const isMany = macro.endsWith('_many');
  const [self, side] = [b.self(at.body.holder), generated('include', at)];
  const stated = options.get('class_name') ?? options.get('source_type');
  const through = literalText(options.get('through'));
  const named = (text: string | undefined): TermId => (text ? b.term(['op', 'rails:associated', [self], text]) : NONE);
  const sources = literalText(options.get('source')) ?? `${singularize(name)} ${name}`;
  let model = NONE;
  if (stated) model = named(literalText(stated));
  else if (through) model = b.term(['op', 'rails:source', [callOf(self, through, [], at)], sources]);
  else if (!options.has('polymorphic')) model = named(camelize(isMany ? singularize(name) : name));
  const value = isMany ? b.op('rails:records', model) : model;
  const reader = defineMethod(name, { ...madeBy(node, first, at), value }, at, side);
  // The other methods of an association are no nodes: a call of one is a use of the association.
  const part = { label: undefined, partOf: reader };
  defineWriter(`${name}=`, part, at, side);
  const others = isMany
    ? [`${singularize(name)}_ids`, `${singularize(name)}_ids=`]
    : [`build_${name}`, `create_${name}`, `create_${name}!`, `reload_${name}`];
  for (const other of others) defineMethod(other, { ...part, value: isMany ? NONE : model }, at, side);
  const inner = { ...at, owner: reader };
  useAt('REFERENCES', b.op('class', model), stated && literalText(stated) ? stated : first, inner);
  const between = options.get('through');
  if (between && through) useAt('REFERENCES', b.member(self, through), between, inner);
  if (scope) places.set(scope, { self: b.op('rails:records', model), fields: undefined });
  return undefined;
};

function defineScope(name: string, macro: Syntax, written: Syntax, at: Place): DeclId {
  const side = classSide(at);
  const type = at.file.b.op('rails:records', at.file.b.self(side.holder));
  return defineMethod(name, { ...madeBy(macro, written, at), type }, at, side);
}

export const scope: Reader = ({ node, args: [first, body], places }, at) => {
  const name = literalText(first);
  if (!first || !name || !body || literalText(body) !== undefined) return undefined;
  const method = defineScope(name, node, first, at);
  const side = classSide(at);
  places.set(body, { ...onSide(at, side.holder, side.isStatic), method });
  return undefined;
};

export const defaultScope: Reader = ({ block, args: [body], places }, at) => {
  const code = block ?? body;
  if (code) places.set(code, { self: selfOn(at.file.b, classSide(at)), fields: undefined });
  return undefined;
};

/** `enum :state, [:open, :shut]` and `enum state: { open: 0 }` make `open?`, `open!`, and the scopes `open` and `not_open`. */
export const enumeration: Reader = ({ node, args: [first, list], options }, at) => {
  const isSetting = (key: string): boolean =>
    /^_?(?:prefix|suffix|scopes|default|validate|instance_methods)$/.test(key);
  const pairs = partsOf(node.field('arguments')).filter((pair) => {
    const key = literalText(pair.field('key'));
    return key !== undefined && !isSetting(key);
  });
  const enums: [Syntax | undefined, Syntax[]][] = first
    ? [[first, list ? partsOf(list) : pairs]]
    : pairs.map((pair) => [pair.field('key'), partsOf(pair.field('value'))]);
  const option = (key: string): Syntax | undefined => options.get(key) ?? options.get(`_${key}`);
  for (const [written, values] of enums) {
    const column = literalText(written);
    if (!written || !column) continue;
    const affix = (key: string): string | undefined =>
      option(key)?.type === 'true' ? column : literalText(option(key));
    defineMethod(pluralize(column), madeBy(node, written, at), at, classSide(at));
    for (const value of values.map((each) => each.field('key') ?? each)) {
      if (!/^\w+$/.test(literalText(value) ?? '')) continue;
      const name = [affix('prefix'), literalText(value), affix('suffix')].filter(Boolean).join('_');
      for (const method of option('instance_methods')?.type === 'false' ? [] : [`${name}?`, `${name}!`])
        defineMethod(method, madeBy(node, value, at), at, generated('include', at));
      if (option('scopes')?.type === 'false') continue;
      const partOf = defineScope(name, node, value, at);
      Object.assign(at.file.b.decl(defineScope(`not_${name}`, node, value, at)), { label: undefined, partOf });
    }
  }
  return undefined;
};
