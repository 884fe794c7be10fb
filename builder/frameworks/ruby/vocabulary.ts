// The operations that Rails' reader writes into a file's facts, and that its rules evaluate.

/**
 * `rails:records` is a relation of the model that its operand is, or is an instance of. `rails:associated` is an instance
 * of the class in its text, as the operand's associations find it. `rails:source` is the model at the far end of a
 * `through:`, given the records in between, and its text lists the names that their association may have.
 */
type RailsOperation = 'rails:records' | 'rails:associated' | 'rails:source';

declare module '../../facts/facts.ts' {
  interface Operations extends Record<RailsOperation, true> {}

  interface Extra {
    /** On a controller or a concern: the names of the methods that `helper_method` shows to views. */
    helperMethods?: string[];
  }
}

export {};
