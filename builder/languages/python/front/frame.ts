import { type DeclId, NONE, type ScopeId, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';

/** What each name stands for at one point of a body. A number is the term of a narrowed global or attribute. */
export type Flow = Map<string | TermId, TermId>;

/** An `inline` frame is a comprehension's: it runs in place, so it sees the flow around it. */
export type FrameKind = 'module' | 'class' | 'function' | 'inline';

export interface FieldWrite {
  name: Syntax;
  statement: Syntax;
  value: TermId | undefined;
  type: TermId | undefined;
  inConstructor: boolean;
}

/** One body under reading, with the names that it binds. */
export class Frame {
  flow: Flow = new Map();
  /** Control cannot get here. */
  dead = false;
  /** A function gets one only if something has to look a name up in it; `wanted` are those names. */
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
  /** Of a class: what its methods assign through their receiver. */
  fields: FieldWrite[] | undefined;
  yields: TermId[] | undefined;

  constructor(
    readonly kind: FrameKind,
    readonly parent: Frame | undefined,
    readonly decl: DeclId,
    /** How many statements bind each name. */
    readonly locals: Map<string, number>,
  ) {}

  bind(name: string, term: TermId): void {
    this.flow.set(name, term);
    if (!this.locals.has(name)) this.locals.set(name, 1);
    const given = this.given.get(name);
    if (given) given.push(term);
    else this.given.set(name, [term]);
  }

  /** Itself, or the body that a comprehension runs in. */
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
