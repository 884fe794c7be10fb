// Declares classes, methods and fields, for `def` and `class` and for macros. Frameworks' readers use these too.
import { docOf, signatureOf } from '../../../facts/builder.ts';
import { type Decl, type DeclId, NONE, type SiteKind, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { memberKey, type Place, type Side, type WrittenCall } from './place.ts';
import { literalText, nameOffset } from './strings.ts';
import type { Mixing } from './vocabulary.ts';

const MAGIC_COMMENT = /^#(?:!|\s*(?:frozen_string_literal|encoding|coding|typed|rubocop|standard):|\s*-\*-)/;

/** The comment lines right above a declaration. */
export function docAbove(node: Syntax, { file }: Place): string | undefined {
  const lines: string[] = [];
  for (let line = node.line - 1; file.comments.has(line); line--) lines.push(file.comments.get(line) as string);
  const prose = lines.reverse().filter((text) => !MAGIC_COMMENT.test(text));
  return docOf(prose.map((text) => text.replace(/^#+/, '')).join('\n'));
}

/** The position, signature and doc of what a macro declares. `name` is the symbol or string that names it. */
export const madeBy = (macro: Syntax, name: Syntax, at: Place): Partial<Decl> => ({
  at: nameOffset(name),
  line: name.line,
  startLine: macro.line,
  endLine: macro.endLine,
  signature: signatureOf(at.file.text.slice(macro.start, macro.field('block')?.start ?? macro.end)),
  doc: docAbove(macro, at),
});

/** The arguments of a macro that are symbols or plain strings, each with its text. Those of `%i[a b]` count too. */
export const namesIn = ({ args }: WrittenCall): [name: string, node: Syntax][] =>
  args
    .flatMap((arg) => (arg.type === 'splat_argument' ? (arg.children[0]?.children ?? []) : arg))
    .flatMap((arg): [string, Syntax][] => {
      const name = literalText(arg);
      return name ? [[name, arg]] : [];
    });

/** Declares a method. `details.value` is what it returns, and with `label: undefined` it is no node. */
export function defineMethod(name: string, details: Partial<Decl>, at: Place, side: Side = at.body): DeclId {
  const { b, members, aliased } = at.file;
  const isTop = side.holder === b.module;
  const isStatic = side.isStatic && !isTop;
  const follows = side === at.body && !at.method;
  const decl: Decl = {
    kind: 'function',
    name,
    parent: side.holder,
    label: isTop ? 'Function' : name === 'initialize' && !isStatic ? 'Constructor' : 'Method',
    visibility: (follows && at.body.visibility) || 'public',
    params: [],
    ...(isStatic && { static: true, suffix: '(self)' }),
    ...details,
    extra: {
      ...(follows && at.body.moduleFunction && { moduleFunction: true }),
      ...((at.inBranch || at.method) && { inBranch: true }),
      ...details.extra,
    },
  };
  const id = b.define(b.decl(side.holder).members ?? NONE, decl, Space.method);
  const key = memberKey({ holder: side.holder, isStatic }, name);
  members.set(key, id);
  // An earlier alias keeps the method that this one replaces, which the look-up by name would no longer find.
  for (const term of aliased.get(key) ?? []) b.fill(term, ['union', [NONE]]);
  return id;
}

/** Declares a method that takes one value, such as `name=`. */
export function defineWriter(name: string, details: Partial<Decl>, at: Place, side: Side = at.body): DeclId {
  const { b } = at.file;
  const id = defineMethod(name, details, at, side);
  b.decl(id).params = [b.declare({ kind: 'parameter', name: 'value', parent: id })];
  return id;
}

/** The field for an instance variable, which is declared where it is first met. `name` has its `@`. */
export function fieldOf(name: string, side: Side, details: Partial<Decl>, { file: { b, members } }: Place): DeclId {
  const key = memberKey(side, name);
  const known = members.get(key);
  if (known !== undefined) return known;
  const label = side.holder === b.module ? 'Variable' : 'Field';
  const decl: Decl = { kind: 'variable', name, parent: side.holder, label, visibility: 'private', ...details };
  if (side.isStatic) Object.assign(decl, { static: true, suffix: '(self)' });
  const id = b.define(b.decl(side.holder).members ?? NONE, decl, Space.value);
  members.set(key, id);
  return id;
}

/** Declares a class or a module. With no `constantPath` among its extras, no constant names it. */
export function defineType(details: Partial<Decl>, at: Place): DeclId {
  const { b } = at.file;
  return b.declare({ kind: 'type', name: '', parent: at.nesting, members: b.scope(at.scope), ...details });
}

/** A type that adds to the class that a constant names. */
export const reopen = (path: string[], at: Place): DeclId =>
  defineType({ name: path.at(-1), extra: { constantPath: path, reopens: true } }, at);

export function mixIn(holder: DeclId, how: Mixing, module: TermId, { file: { b } }: Place): void {
  const decl = b.decl(holder);
  decl.extra ??= {};
  decl.extra.mixins ??= [];
  decl.extra.mixins.push([how, module]);
}

/** The segments of `A::B`, or undefined for anything but a constant. */
export function constantPath(node: Syntax | undefined): string[] | undefined {
  const path: string[] = [];
  let part = node;
  for (; part?.type === 'scope_resolution'; part = part.field('scope')) path.push(part.field('name')?.text ?? '');
  return !node || (part && part.type !== 'constant') ? undefined : [part?.text ?? '', ...path.reverse()];
}

/** The term for a constant that is written as text, such as `Billing::Tariff`, as seen from a place. */
export function constantNamed(written: string, { file: { b }, scope }: Place): TermId {
  const [first = '', ...rest] = written.replace(/^::/, '').split('::');
  const start = b.name(written.startsWith('::') ? b.top : scope, first, Space.type);
  return rest.reduce((of, name) => b.member(of, name, Space.type), start);
}

/** The term for `receiver.name(args)`. */
export const callOf = (receiver: TermId, name: string, args: TermId[], { file: { b } }: Place): TermId =>
  b.term(['call', b.member(receiver, name, Space.method), args]);

/** Records a use at a symbol or a string that names a method or a constant, as in `before_save :tidy`. */
export function useAt(kind: SiteKind, term: TermId, name: Syntax, at: Place): TermId {
  at.file.b.site(kind, term, at.owner, name.line, nameOffset(name), literalText(name) ?? name.text);
  return term;
}
