// What the front end and the rules agree on.

export type OwnOperation = 'arithmetic' | 'case' | 'class' | 'component' | 'returned';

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
  }
}
