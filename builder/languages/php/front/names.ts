// Turns names as they are written into full names, by the file's namespace and its `use` lines.
import { NONE, type SiteKind, type TermId } from '../../../facts/facts.ts';
import { use } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import type { Names, Place } from './place.ts';
import { Sought } from './vocabulary.ts';

type Kind = 'class' | 'function' | 'constant';

export const isName = ({ type }: Syntax): boolean =>
  type === 'name' || type === 'qualified_name' || type === 'relative_name' || type === 'relative_scope';

/** The last word of a name, which is where its site stands. */
export const lastWord = (name: Syntax): Syntax => (name.type === 'name' ? name : (name.children.at(-1) ?? name));

export const dotted = (written: string): string => written.replace(/\s/g, '').replaceAll('\\', '.');

const within = (namespace: string, name: string): string => (namespace ? `${namespace}.${name}` : name);

const aliasKey = (alias: string, kind: Kind): string => (kind === 'constant' ? alias : alias.toLowerCase());

export const namesIn = (namespace: string): Names => ({
  namespace,
  class: new Map(),
  function: new Map(),
  constant: new Map(),
});

/** The full name of a class, or of a function or constant that is qualified or imported. */
export function fullName(written: string, names: Names, kind: Kind = 'class'): string {
  const name = dotted(written);
  const [first = '', ...rest] = name.split('.');
  if (rest.length === 0) return names[kind].get(aliasKey(name, kind)) ?? within(names.namespace, name);
  if (first === '') return name.slice(1);
  const start = first.toLowerCase();
  if (start === 'namespace') return within(names.namespace, rest.join('.'));
  return within(names.class.get(start) ?? within(names.namespace, first), rest.join('.'));
}

/** The term for a full name, such as `App.Models.User`. */
export function fullTerm(name: string, { file: { b } }: Place, kind: Kind = 'class'): TermId {
  const dot = name.lastIndexOf('.');
  return b.member(b.import(name.slice(0, Math.max(dot, 0))), name.slice(dot + 1), Sought[kind]);
}

export const isRelative = (written: string): boolean => /^(?:self|static|parent)$/i.test(written);

/** The term for a class by its written name. In a trait, `self` is whichever class uses the trait. */
export function classTerm(written: string, at: Place): TermId {
  const { b } = at.file;
  if (!isRelative(written)) return fullTerm(fullName(written, at.names), at);
  const word = written.toLowerCase();
  if (!at.class || word === 'parent') return at.class?.parent ?? NONE;
  const own = b.ref(at.class.decl);
  if (word === 'self' && !at.class.isTrait) return own;
  return b.term(['cast', own, b.op('php:class', b.self(at.class.decl))]);
}

/** The same, with a site. `self`, `static` and `parent` do not spell the class's name, so they get none. */
export function useClass(name: Syntax, at: Place, kind: SiteKind = 'USES_TYPE'): TermId {
  const term = classTerm(name.text, at);
  return isRelative(name.text) ? term : use(kind, term, lastWord(name), name, at);
}

/** A plain name of a function or a constant is sought in the namespace and then globally, which only linking can do. */
export function globalTerm(written: string, kind: 'function' | 'constant', at: Place): TermId {
  if (!written.includes('\\') && !at.names[kind].has(aliasKey(written, kind)))
    return at.file.b.name(at.scope, written, Sought[kind]);
  return fullTerm(fullName(written, at.names, kind), at, kind);
}

/** Reads a `use` line. Its aliases hold from here to the end of the namespace. */
export function readUse(node: Syntax, at: Place): void {
  const prefix = dotted(node.child('namespace_name')?.text ?? '');
  const clauses = (node.field('body') ?? node).children.filter(({ type }) => type === 'namespace_use_clause');
  const kindOf = (holder: Syntax | undefined): Kind | undefined =>
    holder?.hasToken('function') ? 'function' : holder?.hasToken('const') ? 'constant' : undefined;
  for (const clause of clauses) {
    const name = clause.children.find(isName);
    if (!name) continue;
    const kind = kindOf(clause) ?? kindOf(node.field('body') ? node : clauses[0]) ?? 'class';
    const full = within(prefix, dotted(name.text)).replace(/^\./, '');
    const alias = clause.field('alias') ?? lastWord(name);
    at.names[kind].set(aliasKey(alias.text, kind), full);
    use('IMPORTS', fullTerm(full, at, kind), lastWord(name), name, at);
  }
}
