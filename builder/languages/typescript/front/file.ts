// The state of a walk over one script: the facts so far (`File`), and the context of the current node (`Place`).

import type { Comment, Span } from 'oxc-parser';
import { append, remembered } from '../../../../src/common/collections.ts';
import { docOf, FactsBuilder, signatureOf } from '../../../facts/builder.ts';
import { ConditionWriter } from '../../../facts/conditions.ts';
import {
  type Binding,
  type Decl,
  type DeclId,
  type Extra,
  NONE,
  type ScopeId,
  type SiteKind,
  Space,
  type TermId,
} from '../../../facts/facts.ts';
import { SourceText } from '../../../syntax/syntax.ts';
import { Descent } from '../../../syntax/walk.ts';
import type { Narrowing } from './narrowing.ts';

/** The context of the node that is being read. */
export interface Place {
  scope: ScopeId;
  /** The scope that a `var` is hoisted to. */
  hoist: ScopeId;
  owner: DeclId;
  /** The term for `this`. */
  self: TermId;
  /** The class, or constructor function, that `this.x =` adds to. */
  type?: DeclId;
  /** The function that a `return` leaves, and its expected result type. Undefined outside any function. */
  returns?: { to: DeclId; expected: Expected };
  /** Whether an object literal here can be reached by a name, which makes its methods nodes of the graph. */
  named?: boolean;
  narrowed?: Narrowing;
}

/** The type that the context asks of an expression. Few expressions need it, so its terms are made on demand. */
export type Expected = (() => TermId) | undefined;

/** An expected type whose term is made at most once, for the entries of one literal to share. */
export function once(make: () => TermId): () => TermId {
  let term: TermId | undefined;
  return () => (term ??= make());
}

/** The parts of a declaration that describe its source: name, label, position, signature and doc comment. */
export type Head = Pick<Decl, 'name'> & Partial<Decl>;

/** Builds the facts of one script, with the look-ups that the walk needs. */
export class File extends FactsBuilder {
  /** What a framework makes `this` in the methods of an object literal, by the offset of the literal. */
  readonly receivers = new Map<number, TermId>();
  readonly source: SourceText;
  readonly exports: ScopeId;
  /** Whether the file imports or exports, in which case its top-level names are not global. */
  isModule = false;
  /** Work that needs every declaration of the file, hoisted ones included. */
  readonly afterwards: (() => void)[] = [];
  /** The functions that are passed the module's exports, each with the name of that parameter. */
  readonly wrappers = new Map<Span, string>();
  /** The arguments of `pipe(…)`. Each is an operator, such as `map(…)`, whose input is what the one before it gives. */
  readonly piped = new Set<Span>();
  /** The object literals whose entries are nodes, each with the variable or field that holds it. */
  readonly constants = new Map<Span, DeclId>();
  /** The offsets of names such as the `size` of `{ size }`, which is a key even where its value is a local. */
  readonly shorthands = new Set<number>();
  /** Locals whose uses count for something else: a parameter property's for its field, Svelte's `$store` for the store. */
  readonly standsFor = new Map<DeclId, TermId>();
  /** A template's locals that hide a name of the script, so that a use of the name may mean either. */
  readonly doubtful = new Set<DeclId>();
  readonly descent: Descent = new Descent(this);
  readonly conditions = new ConditionWriter(this);
  /** While a test is being read, the term of each expression in it. */
  tested: Map<object, TermId> | undefined;
  /** For each `if`, the test under which it jumps past the statements after it. */
  readonly leaving = new Map<object, TermId>();
  /** The assigned value of each statement that assigns to a plain name. */
  readonly assigning = new Map<object, TermId>();
  private readonly docs = new Map<number, Comment>();
  private readonly bound = new Map<ScopeId, Map<string, Binding[]>>();

  constructor(
    readonly text: string,
    readonly typed: boolean,
    comments: readonly Comment[],
  ) {
    super(text);
    this.source = new SourceText(text);
    this.exports = this.scope(NONE);
    this.decl(this.module).members = this.exports;
    const blank = /\s*/y;
    let doc: Comment | undefined;
    for (const comment of comments) {
      const isDoc = comment.type === 'Block' && comment.value.startsWith('*');
      // A line comment, such as a linter's pragma, may stand between a doc comment and its declaration.
      doc = isDoc ? comment : this.docs.get(comment.start);
      if (!doc) continue;
      blank.lastIndex = comment.end;
      blank.test(text);
      this.docs.set(blank.lastIndex, doc);
    }
  }

  override bind(scope: ScopeId, name: string, term: TermId, space: number = Space.any): void {
    const binding: Binding = [name, space, term];
    this.facts.scopes[scope]?.bindings.push(binding);
    const names = remembered(this.bound, scope, () => new Map<string, Binding[]>());
    append(names, name, binding);
  }

  allOwn(scope: ScopeId, name: string): readonly Binding[] {
    return this.bound.get(scope)?.get(name) ?? [];
  }

  /** The latest binding of a name in this very scope, among those read so far. */
  own(scope: ScopeId, name: string, space: number = Space.value): Binding | undefined {
    return this.allOwn(scope, name).findLast((binding) => binding[1] & space);
  }

  lookUp(from: ScopeId, name: string, space: number = Space.value): Binding | undefined {
    for (let scope = from; scope !== NONE; scope = this.facts.scopes[scope]?.parent ?? NONE) {
      const binding = this.own(scope, name, space);
      if (binding) return binding;
    }
    return undefined;
  }

  declOf(binding: Binding | undefined): DeclId | undefined {
    const term = binding && this.facts.terms[binding[2]];
    return term?.[0] === 'decl' ? term[1] : undefined;
  }

  inner(place: Place): Place {
    return { ...place, scope: this.scope(place.scope) };
  }

  /** A node's position, signature and doc. The signature runs from the start of `whole` to `headEnd`. */
  head(name: string, label: string, id: Span, whole: Span, headEnd = whole.end): Head {
    const doc = this.docs.get(whole.start);
    return {
      name,
      label,
      at: id.start,
      line: this.source.lineAt(id.start),
      startLine: this.source.lineAt(whole.start),
      endLine: this.source.lineAt(Math.max(whole.start, whole.end - 1)),
      signature: signatureOf(this.text.slice(whole.start, headEnd)).replace(/\s*(?:=>|[=;,{])$/, ''),
      doc: doc && docOf(this.text.slice(doc.start, doc.end)),
    };
  }

  /** Records a use site for the text `written`, placed at its last name. */
  use(kind: SiteKind, term: TermId, place: Place, written: Span, last: Span = written): void {
    const quoted =
      this.text.startsWith(']', last.end + 1) && /['"`]/.test(this.text.charAt(last.end)) && last !== written;
    const ref = this.text.slice(Math.max(written.start, last.end - 200), quoted ? last.end + 2 : last.end);
    this.site(kind, term, place.owner, this.source.lineAt(last.start), last.start, ref);
  }

  /** Runs a nested walk, now or, where the nesting is too deep for the stack, later. */
  nested(walk: () => TermId): TermId {
    return this.descent.into(walk, undefined, undefined);
  }

  note(id: DeclId, extra: Extra): void {
    const decl = this.decl(id);
    decl.extra = { ...decl.extra, ...extra };
  }
}
