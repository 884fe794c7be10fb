// What the front ends of Java, Kotlin and C# share.
import type { FactsBuilder } from '../facts/builder.ts';
import { type Decl, type DeclId, type ScopeId, type SiteKind, Space, type TermId } from '../facts/facts.ts';
import type { Syntax } from './syntax.ts';
import type { Descent, Locals } from './walk.ts';

/** The name that constructors are bound under. No method can have it. */
export const CONSTRUCTOR = '<init>';

/** Where a walk stands. A block works on a copy, to which its declarations are added. */
export interface Standing {
  file: { b: FactsBuilder; text: string; descent: Descent };
  scope: ScopeId;
  owner: DeclId;
  locals?: Locals;
  /** The function that a `return` leaves. */
  returns?: DeclId;
}

export const isComment = ({ type }: Syntax): boolean => type.endsWith('comment');

export const partsOf = (node: Syntax | undefined): Syntax[] => node?.children.filter((part) => !isComment(part)) ?? [];

/** Records a use of `name`, written as the text from the start of `whole`. */
export function use(kind: SiteKind, term: TermId, name: Syntax, whole: Syntax, at: Standing): TermId {
  const written = at.file.text.slice(Math.max(whole.start, name.end - 100), name.end);
  at.file.b.site(kind, term, at.owner, name.line, name.start, written);
  return term;
}

export function declareLocal(name: Syntax, at: Standing, details: Partial<Decl>): DeclId {
  const decl = at.file.b.declare({ kind: 'variable', name: name.text, parent: at.owner, ...details });
  at.locals = { name: name.text, decl, outer: at.locals };
  return decl;
}

/** The scope around a class body. What the class inherits hides the locals in sight, so those go into it. */
export function scopeOfLocals({ file: { b }, scope, locals }: Standing): ScopeId {
  if (!locals) return scope;
  const outside = b.scope(scope);
  const seen = new Set<string>();
  for (let local: Locals | undefined = locals; local; local = local.outer) {
    if (!seen.has(local.name)) b.bind(outside, local.name, b.ref(local.decl), Space.value);
    seen.add(local.name);
  }
  return outside;
}

/** The name of a node of the graph, and where it stands. */
export const located = (
  node: Syntax,
  name: Syntax,
  at: Standing,
): Pick<Decl, 'name' | 'parent' | 'at' | 'line' | 'startLine' | 'endLine'> => ({
  name: name.text,
  parent: at.owner,
  at: name.start,
  line: name.line,
  startLine: node.line,
  endLine: node.endLine,
});
