import { type DeclId, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import type { BasePlace } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import type { Preamble } from './simplify.ts';

/** What a name in an expression may be: an object is a type and a value at once. */
export const READ = Space.value | Space.type;

/** The class whose body is being read. */
export interface Enclosing {
  decl: DeclId;
  members: ScopeId;
  /** The scope that a nested class sees: this class's types, its companion and its constants. */
  statics: ScopeId;
  /** What `super(...)` constructs. */
  superclass: TermId;
  outer: Enclosing | undefined;
}

/** The things that `this` or `return` may mean, innermost first. */
interface Labelled {
  label: string | undefined;
  /** A term for a receiver, a declaration for a function. */
  id: number;
  outer: Labelled | undefined;
}

export interface Place extends BasePlace {
  /** `facade` holds the members of the class that Java sees the file as. */
  file: BasePlace['file'] & {
    preambles: ReadonlyMap<number, Preamble>;
    annotationsRead: Set<Syntax>;
    facade: ScopeId;
  };
  type?: Enclosing;
  receivers?: Labelled;
  lambdas?: Labelled;
}

export function findLabelled(first: Labelled | undefined, label: string | undefined): number | undefined {
  for (let each = first; each; each = each.outer) if (label === undefined || each.label === label) return each.id;
  return undefined;
}

/** Makes the members of `receiver` visible by their bare names. `self` is what `this` then means. */
export function enterReceiver(receiver: TermId, label: string | undefined, at: Place, self = receiver): void {
  at.scope = at.file.b.scope(at.scope);
  at.file.b.open(at.scope, receiver);
  at.receivers = { label, id: self, outer: at.receivers };
}

export const nameOf = ({ text }: Pick<Syntax, 'text'>): string => (text.startsWith('`') ? text.slice(1, -1) : text);

/** The child that follows a keyword or an operator. */
export function after(node: Syntax, token: string): Syntax | undefined {
  const found = node.tokens.find(({ type }) => type === token);
  return found && node.children.find(({ start }) => start >= found.end);
}
