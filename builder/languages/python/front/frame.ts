import { append } from '../../../../src/common/collections.ts';
import { type DeclId, NONE, type ScopeId, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { boundNames } from './locals.ts';

/**
 * The term that each name stands for at one point of a body. A number as a key is the term of a global or an attribute
 * that has been narrowed.
 */
export type Flow = Map<string | TermId, TermId>;

/** An `inline` frame is a comprehension's: it runs in place, so it sees the flow around it. */
type FrameKind = 'module' | 'class' | 'function' | 'inline';

interface FieldWrite {
  name: Syntax;
  statement: Syntax;
  value: TermId | undefined;
  type: TermId | undefined;
  inConstructor: boolean;
}

/** The state of one module, class, function or comprehension while its body is read. */
export class Frame {
  flow: Flow = new Map();
  /** Whether the current point is unreachable, as after a `return`. */
  dead = false;
  /** A function gets a scope only if a nested function uses its locals. `wanted` has the names of those locals. */
  scope: ScopeId = NONE;
  readonly wanted = new Set<string>();
  /** Everything that each name has been bound to so far. */
  readonly given = new Map<string, TermId[]>();
  /** The annotation of each name that has one. */
  readonly declared = new Map<string, TermId>();
  /** The one node of each variable of a module or class. */
  variables: Map<string, DeclId> | undefined;
  escapes: Map<string, 'global' | 'nonlocal'> | undefined;
  overloads: Map<string, DeclId[]> | undefined;
  /** For a class, the attributes that its methods assign through `self` or `cls`. */
  fields: FieldWrite[] | undefined;
  yields: TermId[] | undefined;
  /** How many statements bind each name. */
  readonly locals: Map<string, number>;
  /** The names that a definition or an import binds. Even in a function, these may mean a node. */
  readonly defined = new Set<string>();

  constructor(
    readonly kind: FrameKind,
    readonly parent: Frame | undefined,
    readonly decl: DeclId,
    block?: Syntax,
  ) {
    this.locals = block ? boundNames(block, this.defined) : new Map();
  }

  bind(name: string, term: TermId): void {
    this.flow.set(name, term);
    if (!this.locals.has(name)) this.locals.set(name, 1);
    append(this.given, name, term);
  }

  /** This frame or, for a comprehension, the frame that it runs in. */
  get body(): Frame {
    return this.kind === 'inline' && this.parent ? this.parent.body : this;
  }

  /** The class that a method, or a function within one, belongs to. */
  get class(): Frame | undefined {
    let frame: Frame | undefined = this;
    while (frame && frame.kind !== 'class') frame = frame.parent;
    return frame;
  }
}
