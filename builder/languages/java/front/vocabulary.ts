// What the front end and the rules agree on.
import type { TermId } from '../../../facts/facts.ts';

export type OwnOperation = 'argument' | 'arithmetic' | 'case' | 'class' | 'component' | 'reference' | 'returned';

declare module '../../../facts/facts.ts' {
  interface Operations extends Record<OwnOperation, true> {}

  interface Extra {
    /** On a module: the package that it declares. */
    package?: string;
    /** On a type: its first base is a class, and not an interface. */
    extends?: boolean;
    /** On a lambda: whether its body gives a value. */
    lambda?: 'value' | 'void' | 'either';
    /** On an implicit member: the key of the outside declaration that calls of it end at. */
    standIn?: string;
    /** On a local: the field that its uses count for, as those of a parameter that also declares one do. */
    standsFor?: TermId;
  }
}
