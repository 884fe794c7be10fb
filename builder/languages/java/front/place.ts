import type { FactsBuilder } from '../../../facts/builder.ts';
import type { DeclId, ScopeId, TermId } from '../../../facts/facts.ts';
import type { BasePlace } from '../../../syntax/place.ts';
import type { Descent } from '../../../syntax/walk.ts';

export { CONSTRUCTOR, declareLocal, isComment, partsOf, use } from '../../../syntax/place.ts';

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

export interface Place extends BasePlace {
  file: JavaFile;
  type?: Enclosing;
  /** Collects the values of the switch expression around. */
  yields?: TermId[];
}
