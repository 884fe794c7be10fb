// The methods of Ruby and its standard library that declare things: `attr_reader`, `include`, `Struct.new` and their kin.
import { type DeclId, NONE, Space, type TermId } from '../../../facts/facts.ts';
import { positionOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { words } from '../../../syntax/words.ts';
import { defineAlias, singletonOf } from './definitions.ts';
import {
  callOf,
  constantNamed,
  constantPath,
  defineMethod,
  defineType,
  defineWriter,
  fieldOf,
  madeBy,
  mixIn,
  namesIn,
  reopen,
  useAt,
} from './members.ts';
import { inBodyOf, memberKey, onSide, type Place, type Reader, type Side, selfOn, type WrittenCall } from './place.ts';
import { literalText } from './strings.ts';
import type { Mixing } from './vocabulary.ts';

const INCLUSION_HOOKS = words('included prepended');
const EXTENDERS = words('refine has_many has_and_belongs_to_many scope controller matcher');
const CLASS_MAKERS = words('Class.new Module.new Struct.new Data.define');

/** A macro applies where it is called on the class whose body it stands in. */
export const isMacro = ({ receiver }: WrittenCall, at: Place): boolean =>
  at.method === undefined && (!receiver || receiver.type === 'self');

const definesMethods = ({ block }: WrittenCall): boolean => !!block?.field('body')?.child('method');

function defineAttributes(call: WrittenCall, side: Side, reads: boolean, writes: boolean, at: Place): DeclId[] {
  const { b } = at.file;
  return namesIn(call).map(([name, node]) => {
    const details = madeBy(call.node, node, at);
    const field = fieldOf(`@${name}`, side, details, at);
    const value = b.member(selfOn(b, side), `@${name}`, Space.value);
    if (reads) defineMethod(name, { ...details, value }, at, side);
    if (writes) b.decl(field).extra = { writer: defineWriter(`${name}=`, details, at, side) };
    return field;
  });
}

const attributes: Reader = (call, at) => {
  if (isMacro(call, at))
    defineAttributes(call, at.body, call.name !== 'attr_writer', /writer|accessor/.test(call.name), at);
  return undefined;
};

const visibility: Reader = (call, at) => {
  if (!isMacro(call, at)) return undefined;
  const { b, members } = at.file;
  const isFunction = call.name === 'module_function';
  const level = isFunction ? undefined : call.name.replace('_class_method', '');
  if (!call.args.length) {
    Object.assign(at.body, { visibility: level, moduleFunction: isFunction });
    return undefined;
  }
  const side = call.name.endsWith('_class_method') ? { ...at.body, isStatic: true } : at.body;
  const first = b.facts.decls.length;
  return () => {
    const named = namesIn(call).flatMap(([name, node]) => {
      useAt('REFERENCES', b.member(selfOn(b, side), name, Space.method), node, at);
      return members.get(memberKey(side, name)) ?? [];
    });
    const declared = b.facts.decls
      .slice(first)
      .filter(({ kind, parent }) => kind === 'function' && parent === side.holder);
    for (const decl of [...named.map((id) => b.decl(id)), ...declared]) {
      if (isFunction) decl.extra = { ...decl.extra, moduleFunction: true };
      else decl.visibility = level;
    }
  };
};

/** The class that a call of `include`, `prepend` or `extend` changes, and how. */
function mixingOf(call: WrittenCall, at: Place): [DeclId, Mixing] | undefined {
  const { b } = at.file;
  const { receiver } = call;
  const how = call.name as Mixing;
  if (isMacro(call, at)) return [at.body.holder, at.body.isStatic ? 'extend' : how];
  const path = constantPath(receiver);
  if (path) return [reopen(path, at), how];
  if (how === 'prepend' || receiver?.type !== 'identifier') return undefined;
  const hook = at.method === undefined ? undefined : b.decl(at.method);
  const isIncluder = hook && INCLUSION_HOOKS.has(hook.name) && receiver.term === b.ref(hook.params?.[0] ?? NONE);
  if (isIncluder) return [hook.parent, how === 'extend' ? 'extendIncluder' : 'includeInIncluder'];
  return how === 'extend' ? [singletonOf(receiver, at), 'include'] : undefined;
}

const mixins: Reader = (call, at) => {
  const { b } = at.file;
  // RSpec's matcher and `String#prepend` have the same names.
  const isStatement = call.node.parent?.type !== 'argument_list';
  const areModules = call.args.length > 0 && call.args.every((arg) => arg.type === 'self' || constantPath(arg));
  const mixing = isStatement && (areModules || (isMacro(call, at) && at.fields?.isStatic)) && mixingOf(call, at);
  if (!mixing) return undefined;
  const [holder, how] = mixing;
  const first = b.facts.sites.length;
  return () => {
    // `include A, B` puts A first, as if it were included last.
    for (const arg of call.args.toReversed()) mixIn(holder, how, arg.type === 'self' ? b.ref(holder) : arg.term, at);
    if (!isMacro(call, at) || !b.decl(holder).label || holder === b.module) return;
    for (const site of b.facts.sites.slice(first))
      if (site[0] === 'REFERENCES' && call.args.some(({ term }) => term === site[1])) site[0] = 'IMPLEMENTS';
  };
};

/** The term for the object that a symbol such as `:@items`, `:owner` or `:LIMITS` names. */
function delegateOf(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const name = literalText(node);
  const self = selfOn(b, at.body);
  if (!name || !/^@{0,2}[\w:]+[?!]?$/.test(name)) return node.term;
  if (name.startsWith('@')) return useAt('REFERENCES', b.member(self, name, Space.value), node, at);
  if (/^[A-Z]/.test(name)) return useAt('REFERENCES', constantNamed(name, at), node, at);
  useAt('REFERENCES', b.member(self, name, Space.method), node, at);
  return callOf(self, name, [], at);
}

function forward(call: WrittenCall, to: TermId, [name, node]: [string, Syntax], as: string, at: Place): void {
  const value = callOf(to, name, [], at);
  const details = {
    ...madeBy(call.node, node, at),
    value,
    extra: { blockUses: [['passed', value] as ['passed', TermId]] },
  };
  useAt('CALLS', value, node, { ...at, owner: defineMethod(as, details, at) });
}

/** ActiveSupport's `delegate :a, to: :b`. */
const delegate: Reader = (call, at) => {
  const to = call.options.get('to');
  if (!to || !isMacro(call, at)) return undefined;
  return () => {
    const target = delegateOf(to, at);
    const option = call.options.get('prefix');
    const prefix = literalText(option?.type === 'true' ? to : option);
    for (const name of namesIn(call)) forward(call, target, name, prefix ? `${prefix}_${name[0]}` : name[0], at);
  };
};

/** Forwardable's `def_delegators :@b, :a` and `def_delegator :@b, :a, :other_name`. */
const forwardable: Reader = (call, at) => {
  const [to, ...args] = call.args;
  if (!to || !isMacro(call, at)) return undefined;
  return () => {
    const target = delegateOf(to, at);
    const names = namesIn({ ...call, args });
    if (call.name.endsWith('s')) for (const name of names) forward(call, target, name, name[0], at);
    else if (names[0]) forward(call, target, names[0], (names[1] ?? names[0])[0], at);
  };
};

const aliasMethod: Reader = (call, at) => {
  const [name, original] = namesIn(call);
  if (name && original && isMacro(call, at)) defineAlias(call.node, name[1], original[1], at);
  return undefined;
};

/** Where `define_method` and `define_singleton_method` put a method, if they are called on `self`. */
function definedOn(call: WrittenCall, at: Place): Side | undefined {
  const isSingleton = call.name === 'define_singleton_method';
  if (isMacro(call, at)) return isSingleton ? { ...at.body, isStatic: true } : at.body;
  if (!at.fields || (call.receiver && call.receiver.type !== 'self')) return undefined;
  // A class method may run on any subclass, so what it defines is known only for an instance's own singleton.
  return isSingleton && !at.fields.isStatic ? { holder: singletonOf(undefined, at), isStatic: false } : undefined;
}

const definedMethod: Reader = (call, at) => {
  const [first] = call.args;
  const name = literalText(first);
  const side = definedOn(call, at);
  if (!side) return undefined;
  const method = first && name ? defineMethod(name, madeBy(call.node, first, at), at, side) : undefined;
  if (call.block) call.places.set(call.block, { ...onSide(at, side.holder, side.isStatic), method });
  return undefined;
};

/** `Class.new`, `Struct.new` and their kin. The class takes the name of the constant that it is assigned to. */
const madeClass: Reader = (call, at) => {
  const { b } = at.file;
  const maker = constantPath(call.receiver)?.filter(Boolean).join('::');
  const { node, receiver } = call;
  const target = node.role === 'right' ? node.parent?.field('left') : undefined;
  const path = constantPath(target);
  // `Point = Options.new(:x) do def … end` can only be the `new` of a subclass of Struct, which makes a class too.
  const isLikeStruct = maker && path && call.name === 'new' && definesMethods(call);
  if (!receiver || !(CLASS_MAKERS.has(`${maker}.${call.name}`) || isLikeStruct)) return undefined;
  const isModule = maker === 'Module';
  const name = target?.field('name') ?? target;
  const named = path && name && node.parent && { ...madeBy(node.parent, name, at), ...positionOf(name, node.parent) };
  const details = named
    ? {
        ...named,
        name: name.text,
        label: isModule ? 'Trait' : 'Class',
        signature: node.parent?.text.slice(0, 300).split('\n')[0],
      }
    : { parent: at.owner };
  const holder = defineType({ ...details, extra: { constantPath: path, isModule } }, at);
  if (maker === 'Struct' || maker === 'Data') {
    const fields = defineAttributes(call, { holder, isStatic: false }, true, maker === 'Struct', at);
    for (const field of fields) b.assign(field, NONE);
  }
  if (call.block) call.places.set(call.block, inBodyOf(at, holder));
  call.value = b.ref(holder);
  return () => {
    const base = maker === 'Class' ? call.args[0] : isModule ? undefined : receiver;
    if (!base) return;
    b.decl(holder).bases = [b.type(base.term)];
    const site = named && b.facts.sites.findLast(([, term, , line]) => term === base.term && line === base.line);
    if (site?.[0] === 'REFERENCES') Object.assign(site, { 0: 'EXTENDS', 2: holder });
  };
};

/** In the block of `class_eval`, a `def` adds to the receiver. */
const evaluated: Reader = ({ receiver, block, places, name }, at) => {
  if (!block || !receiver || receiver.type === 'self') return undefined;
  const path = name.startsWith('instance') ? undefined : constantPath(receiver);
  const holder = path ? reopen(path, at) : defineType({ parent: at.owner, bases: [NONE] }, at);
  const elsewhere = { body: { holder, isStatic: false }, fields: undefined };
  places.set(block, path ? inBodyOf(at, holder) : elsewhere);
  return undefined;
};

const required: Reader = ({ name, receiver, args }, at) => {
  const node = args[name === 'autoload' ? 1 : 0];
  const path = literalText(node);
  if (!node || !path || (receiver && receiver.text !== 'Kernel')) return undefined;
  const { b } = at.file;
  b.site('IMPORTS', b.import(name === 'require_relative' ? `./${path}` : path), at.owner, node.line, node.start, path);
  return undefined;
};

/** `method(:name)` and its kin name a method without calling it. */
const mentioned: Reader = ({ name, receiver, args: [first] }, at) => {
  const { b } = at.file;
  const of = receiver?.term ?? at.self;
  if (first?.type === 'simple_symbol') {
    const member = b.member(name === 'instance_method' ? b.op('instance', of) : of, first.text.slice(1), Space.method);
    useAt('REFERENCES', member, first, at);
  }
  return undefined;
};

const BY_NAME = new Map(
  Object.entries({
    'attr attr_reader attr_writer attr_accessor': attributes,
    'private protected public module_function private_class_method public_class_method': visibility,
    'include prepend extend': mixins,
    delegate,
    'def_delegator def_delegators def_instance_delegator def_instance_delegators': forwardable,
    alias_method: aliasMethod,
    'define_method define_singleton_method': definedMethod,
    'new define': madeClass,
    'class_eval module_eval class_exec module_exec instance_eval instance_exec': evaluated,
    'require require_relative require_dependency load autoload': required,
    'method public_method instance_method': mentioned,
  }).flatMap(([names, reader]) => [...words(names)].map((name) => [name, reader] as const)),
);

/** A `def` in the block of another object's method, or of a refinement, is not for the class that is written around it. */
function keepApart(call: WrittenCall, at: Place): void {
  const { block, receiver, name, places } = call;
  if (!block || places.has(block) || !definesMethods(call)) return;
  const isElsewhere = receiver
    ? receiver.type !== 'self' && !/^(?:each|times|map|tap)/.test(name)
    : EXTENDERS.has(name);
  if (isElsewhere)
    places.set(block, { body: { holder: defineType({ parent: at.owner, bases: [NONE] }, at), isStatic: false } });
}

export const readMacro: Reader = (call, at) => {
  const finish = BY_NAME.get(call.name)?.(call, at);
  keepApart(call, at);
  return finish;
};
