// What the walk over a PHP file knows at one node.
import type { FactsBuilder } from '../../../facts/builder.ts';
import type { DeclId, ScopeId, TermId } from '../../../facts/facts.ts';
import type { BasePlace } from '../../../syntax/place.ts';
import type { SourceText, Syntax } from '../../../syntax/syntax.ts';
import type { Descent } from '../../../syntax/walk.ts';
import type { Variables } from './variables.ts';

/**
 * The hook by which a framework adds declarations or use sites to a file. Facts are cached by blob, so it must tell
 * from this one file whether it applies. Bind a member in `at.class.members`, in the space that `Sought` gives.
 */
export interface Reader {
  /** Called for each class, interface, trait and enum, after its members and their bodies are read. */
  class?(node: Syntax, at: Place & { class: Class }): void;
  /** Called for each call and `new`, after its arguments are read. Each of `args` has its `term`. */
  call?(node: Syntax, term: TermId, args: readonly Syntax[], at: Place): void;
}

export interface File {
  b: FactsBuilder;
  text: string;
  source: SourceText;
  descent: Descent;
  readers: readonly Reader[];
  /** The type of `$this` in the file's Pest tests, once one is met. */
  pestCase?: DeclId;
}

/** A namespace and the `use` lines read so far. Each map gives a full name; only constants' aliases keep their case. */
export interface Names {
  namespace: string;
  class: Map<string, string>;
  function: Map<string, string>;
  constant: Map<string, string>;
}

export interface Class {
  decl: DeclId;
  members: ScopeId;
  isTrait: boolean;
  /** The term that names its parent class. */
  parent?: TermId;
  properties: Map<string, DeclId>;
  /** It has no parent, trait or `__set`, so assigning to a property that it does not declare makes one. */
  standsAlone: boolean;
}

/** `scope` opens the namespace, and is where the names of functions and constants are looked up. */
export interface Place extends BasePlace {
  file: File;
  names: Names;
  class?: Class;
  /** Set within a Pest test. */
  pestCase?: DeclId;
  /** The types that docblocks around here have named, by `@template` or as an alias. */
  docTypes: ReadonlyMap<string, TermId>;
  variables: Variables;
  /** What the function around here yields. */
  yields?: TermId[];
}
