// What Ruby's front end tells its rules. Terms have these shapes:
//
//     A::B             member(name(A), B), in the space of types, which holds all constants
//     x.go(1, a: 2)    call(member(x, go), [1, named(a, 2)]), in the space of methods; a bare `go` is `self.go`
//     A.new(1)         new(name(A), [1])
//     @x               member(self, @x), in the space of values
//     x.each { … }     the block is a closure, and the last argument, under the name `BLOCK`
//     :a               the string `a`
import type { DeclId, TermId } from '../../../facts/facts.ts';

/** The name of the argument that is a call's block. */
export const BLOCK = '&';

/** The last two act on each class that includes the module, as `base.extend ClassMethods` in `included` does. */
export type Mixing = 'include' | 'prepend' | 'extend' | 'extendIncluder' | 'includeInIncluder';

/** What a method does with the block that it takes as `&block`. Calling the block leaves no entry. */
export type BlockUse = ['passed', call: TermId] | ['kept'];

/**
 * `class` is the class of its operand, and `instance` is an instance of it. `above` is a class with look-ups starting at
 * its ancestors. `operator` is the tree's method for the operator in its text. `blockSelf` is `self` within a block,
 * given the `self` around it, and its text is the id of the call's term. `yielded` is a block's parameter, and its text
 * is that id and the parameter's position. `pair` stands within a `spread` for an entry whose key is no plain string.
 */
type RubyOperation = 'class' | 'instance' | 'above' | 'operator' | 'blockSelf' | 'yielded' | 'pair';

declare module '../../../facts/facts.ts' {
  interface Operations extends Record<RubyOperation, true> {}

  interface Extra {
    /** On a class, a module or a constant: the name as written, split at `::`. A leading `::` gives an empty segment. */
    constantPath?: string[];
    /** On a type: it adds to the class that `constantPath` finds, as `A.class_eval` does, and declares none. */
    reopens?: boolean;
    isModule?: boolean;
    /** On a type: an example group of RSpec or Minitest. */
    isExampleGroup?: boolean;
    /** On a type: what it mixes in, in the order that this takes effect. */
    mixins?: [Mixing, TermId][];
    /** On a type: it holds the methods of this one object. */
    singletonOf?: TermId;
    /** On a method: `module_function` made it a method of the module too. */
    moduleFunction?: boolean;
    /** It is declared in a branch, so it may not replace an earlier declaration. */
    inBranch?: boolean;
    /** On a method: what it yields, by position. */
    yielded?: TermId[];
    blockUses?: BlockUse[];

    /** On a field: the method of `attr_writer` that assigns it. */
    writer?: DeclId;
  }
}
