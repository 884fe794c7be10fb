import type { DeclId, ScopeId, TermId } from '../../../facts/facts.ts';
import type { BasePlace } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';

export { CONSTRUCTOR, declareLocal, isComment, partsOf, use } from '../../../syntax/place.ts';

/** Arrays are instances of this library type. */
export const ARRAY = 'java.Array';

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
  /** `imports` are the dotted names that the file imports. */
  file: BasePlace['file'] & { imports: string[]; readers: readonly ClassReader[] };
  type?: Enclosing;
  /** Collects the values that the enclosing switch expression yields. */
  yields?: TermId[];
}
