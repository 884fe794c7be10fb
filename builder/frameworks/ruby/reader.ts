// Adds to a Ruby file's facts what Rails' macros declare and name. A file is read alone, so a macro is known by its
// name and its shape, in the body of a module or of a class that inherits or includes something.
import { Space } from '../../facts/facts.ts';
import { isMacro } from '../../languages/ruby/front/macros.ts';
import {
  constantNamed,
  defineMethod,
  defineWriter,
  madeBy,
  mixIn,
  namesIn,
  useAt,
} from '../../languages/ruby/front/members.ts';
import { onSide, type Place, partsOf, type Reader } from '../../languages/ruby/front/place.ts';
import { literalText } from '../../languages/ruby/front/strings.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import { words } from '../../syntax/words.ts';
import { association, classSide, defaultScope, enumeration, generated, scope } from './models.ts';

const EVENTS = `action filter validation save create update destroy commit rollback initialize find touch enqueue perform
  deliver (?:save|create|update|destroy)_commit`;
const CALLBACK = new RegExp(
  `^(?:(?:prepend_|append_|skip_)?(?:before|after|around)_(?:${[...words(EVENTS)].join('|')})|validate|rescue_from)$`,
);

/** Records the uses of methods at a symbol, or at those of a list. */
function nameMethods(node: Syntax | undefined, at: Place): void {
  const { b } = at.file;
  for (const each of node?.type.endsWith('array') ? partsOf(node) : node ? [node] : []) {
    const name = each.type.endsWith('symbol') ? literalText(each) : undefined;
    if (name) useAt('REFERENCES', b.member(b.self(at.body.holder), name, Space.method), each, at);
  }
}

/** A callback's methods, its block and its conditions all run on an instance. */
const callback: Reader = ({ name, args, options, block, places }, at) => {
  const keys = ['if', 'unless', 'with', ...(/_(?:action|filter)$/.test(name) ? ['only', 'except'] : [])];
  const given = [...(name.startsWith('validates') ? [] : args), ...keys.flatMap((key) => options.get(key) ?? [])];
  for (const node of given) nameMethods(node, at);
  for (const node of block ? [...given, block] : given) places.set(node, onSide(at, at.body.holder, false));
  return undefined;
};

const helperMethod: Reader = (call, at) => {
  const decl = at.file.b.decl(at.body.holder);
  const names = namesIn(call);
  decl.extra = { ...decl.extra, helperMethods: [...(decl.extra?.helperMethods ?? []), ...names.map(([name]) => name)] };
  for (const [, node] of names) nameMethods(node, at);
  return undefined;
};

/** A concern gives its `ClassMethods` to each class that includes it. */
const concern: Reader = ({ node, args: [first] }, at) => {
  const isInner = (each: Syntax): boolean => each.type === 'module' && each.field('name')?.text === 'ClassMethods';
  if (first?.text.endsWith('ActiveSupport::Concern') && node.parent?.children.some(isInner))
    mixIn(at.body.holder, 'extendIncluder', constantNamed('ClassMethods', at), at);
  return undefined;
};

const classMethods: Reader = ({ block, places }, at) => {
  if (!block || !at.file.b.decl(at.body.holder).extra?.isModule) return undefined;
  const side = generated('extendIncluder', at);
  places.set(block, { ...onSide(at, side.holder, true), body: { ...side } });
  return undefined;
};

/** `class_attribute` and its kin make accessors on the class, which its instances share. */
const sharedAttributes: Reader = (call, at) => {
  const side = call.name === 'class_attribute' ? classSide(at) : { holder: at.body.holder, isStatic: true };
  for (const [name, node] of namesIn(call)) {
    const partOf = defineMethod(name, madeBy(call.node, node, at), at, side);
    const [part, instances] = [{ label: undefined, partOf }, generated('include', at)];
    defineMethod(name, part, at, instances);
    for (const each of call.name.endsWith('reader') ? [] : [side, instances]) defineWriter(`${name}=`, part, at, each);
  }
  return undefined;
};

const BY_NAME = new Map(
  Object.entries({
    'belongs_to has_one has_many has_and_belongs_to_many': association,
    scope,
    default_scope: defaultScope,
    enum: enumeration,
    'validates validates_presence_of validates_uniqueness_of validates_format_of validates_length_of': callback,
    helper_method: helperMethod,
    extend: concern,
    class_methods: classMethods,
    'class_attribute cattr_accessor cattr_reader mattr_accessor mattr_reader': sharedAttributes,
  }).flatMap(([names, reader]) => [...words(names)].map((name) => [name, reader] as const)),
);

export const read: Reader = (call, at) => {
  const reader = BY_NAME.get(call.name) ?? (CALLBACK.test(call.name) ? callback : undefined);
  if (!reader || !isMacro(call, at) || at.body.isStatic) return undefined;
  const { kind, label, name, bases, extra } = at.file.b.decl(at.body.holder);
  // Serializers and API resources have macros of the same names, which make no such methods.
  if (kind !== 'type' || !label || (reader === association && /(?:Serializer|Resource)$/.test(name))) return undefined;
  return bases || extra?.isModule || extra?.mixins || reader === sharedAttributes ? reader(call, at) : undefined;
};
