import type { FactsBuilder } from '../../facts/builder.ts';
import type { Decl, DeclId, ScopeId, SiteKind, TermId } from '../../facts/facts.ts';
import type { Syntax } from '../syntax.ts';
import type { Descent, Locals } from '../walk.ts';

/** The name that constructors are bound under. No method can have it. */
export const CONSTRUCTOR = '<init>';
/** Arrays are instances of this library type. */
export const ARRAY = 'java.Array';

export interface JavaFile {
  b: FactsBuilder;
  text: string;
  descent: Descent;
  /** The dotted names that it imports. */
  imports: string[];
}

/** The class whose body is being read. */
export interface Enclosing {
  decl: DeclId;
  members: ScopeId;
  fields: Map<string, DeclId>;
  /** What `super(...)` constructs. */
  superclass: TermId;
  outer: Enclosing | undefined;
}

/** Where the walk stands. A block works on a copy, to which its declarations are added. */
export interface Place {
  file: JavaFile;
  scope: ScopeId;
  owner: DeclId;
  locals?: Locals;
  type?: Enclosing;
  /** The function that a `return` leaves. */
  returns?: DeclId;
  /** Collects the values of the switch expression around. */
  yields?: TermId[];
}

export const isComment = ({ type }: Syntax): boolean => type === 'line_comment' || type === 'block_comment';

export const partsOf = (node: Syntax | undefined): Syntax[] => node?.children.filter((part) => !isComment(part)) ?? [];

/** Records a use of `name`, written as the text from the start of `whole`. */
export function use(kind: SiteKind, term: TermId, name: Syntax, whole: Syntax, at: Place): TermId {
  const written = at.file.text.slice(Math.max(whole.start, name.end - 100), name.end);
  at.file.b.site(kind, term, at.owner, name.line, name.start, written);
  return term;
}

export function declareLocal(name: Syntax, at: Place, details: Partial<Decl>): DeclId {
  const decl = at.file.b.declare({ kind: 'variable', name: name.text, parent: at.owner, ...details });
  at.locals = { name: name.text, decl, outer: at.locals };
  return decl;
}
