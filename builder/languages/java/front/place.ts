// The context that the walk carries to each syntax node: the file, the enclosing class, and the visible locals.
import type { FactsBuilder } from '../../../facts/builder.ts';
import type { DeclId, ScopeId, TermId } from '../../../facts/facts.ts';
import type { BasePlace } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import type { Descent } from '../../../syntax/walk.ts';

export { CONSTRUCTOR, declareLocal, isComment, partsOf, use } from '../../../syntax/place.ts';

/** Arrays are instances of this library type. */
export const ARRAY = 'java.Array';

interface JavaFile {
  b: FactsBuilder;
  text: string;
  descent: Descent;
  /** The dotted names that the file imports. */
  imports: string[];
  readers: readonly ClassReader[];
}

/** A framework's hook. It is called for each named type, once the members that are written in it are declared. */
export type ClassReader = (type: Syntax, members: readonly Syntax[], at: Place & { type: Enclosing }) => void;

/** The class whose body is being read. */
export interface Enclosing {
  decl: DeclId;
  members: ScopeId;
  fields: Map<string, DeclId>;
  /** What `super(...)` constructs. */
  superclass: TermId;
  outer: Enclosing | undefined;
}

export interface Place extends BasePlace {
  file: JavaFile;
  type?: Enclosing;
  /** Collects the values that the enclosing switch expression yields. */
  yields?: TermId[];
}
