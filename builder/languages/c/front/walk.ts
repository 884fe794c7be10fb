// The state that all the readers of one file share.
import { docOf, FactsBuilder, signatureOf } from '../../../facts/builder.ts';
import { type Decl, type DeclId, NONE, type ScopeId, type SiteKind, type TermId } from '../../../facts/facts.ts';
import { SourceText, type Syntax } from '../../../syntax/syntax.ts';
import { Descent, type Locals } from '../../../syntax/walk.ts';
import type { Alternative } from './branches.ts';
import type { MacroHead } from './macro-uses.ts';
import { Macros } from './macros.ts';
import { PRIMITIVE } from './vocabulary.ts';

const WRAPPERS = /^(?:template_declaration|field_declaration|type_definition|declaration|linkage_specification)$/;

/** The scopes and declarations around the node that is being read. A block works on a copy. */
export interface Place {
  walk: Walk;
  locals: Locals | undefined;
  /** Where look-ups start. It only opens namespaces and classes, whose members other files add to. */
  scope: ScopeId;
  /** Where declarations are bound; NONE in a function, where they are locals. */
  members: ScopeId;
  parent: DeclId;
  /** The namespace around here, or the file. */
  home: { decl: DeclId; members: ScopeId };
  /** The declaration that the edges of sites found here start from. */
  owner: DeclId;
  /** The qualified name of the namespace around here, and that with the classes around here. */
  namespace: string;
  path: string;
  /** What `this` points to, and the function that a `return` leaves. */
  self?: DeclId;
  function?: DeclId;
  /** Whether the code is in a `const` method. */
  isConst?: boolean;
  /** In a lambda, whether a local from outside it is a copy that it may not change. */
  isCopied?: (local: DeclId) => boolean;
  /** Whether the code is in an unnamed namespace. */
  internal?: boolean;
  access?: string;
  /** The type parameters of the `template <…>` before the present declaration. */
  typeParams?: DeclId[];
  /** The parameter list of that `template <…>`. */
  template?: Syntax;
  /** While an alternative is read, the sites outside it are left to the main tree. */
  alternative?: Alternative;
}

function docAbove(node: Syntax, source: string): string | undefined {
  let whole = node;
  while (whole.parent && WRAPPERS.test(whole.parent.type)) whole = whole.parent;
  const lines: string[] = [];
  for (let below = whole; below.previous?.type === 'comment'; below = below.previous) {
    const { previous } = below;
    const before = source.slice(source.lastIndexOf('\n', previous.start) + 1, previous.start);
    if (previous.endLine < below.line - 1 || before.trim()) break;
    lines.unshift(docOf(previous.text) ?? '');
  }
  return docOf(lines.join('\n'));
}

/** The state of one pass over a file. */
export class Walk {
  readonly facts: FactsBuilder;
  readonly descent: Descent;
  readonly source: SourceText;
  readonly macros: Macros;
  private readonly qualifiers = new Set<Syntax>();

  constructor(
    text: string,
    readonly isCpp: boolean,
    readonly heads: ReadonlyMap<number, MacroHead>,
    /** The code of other `#if` branches that is still to be read, the last in the file first. */
    readonly alternatives: Alternative[],
  ) {
    this.facts = new FactsBuilder(text);
    this.descent = new Descent(this.facts);
    this.source = new SourceText(text);
    this.macros = new Macros(this.facts, this.source);
  }

  /** What makes a declaration a node. Its signature ends at `headEnd`. */
  nodeFields(label: string, name: Syntax, whole: Syntax, headEnd = whole.end): Partial<Decl> {
    const outer = whole.parent?.type === 'template_declaration' ? whole.parent : whole;
    const head = this.source.text.slice(outer.start, Math.min(headEnd, outer.start + 1000));
    return {
      label,
      at: name.start,
      line: name.line,
      startLine: outer.line,
      endLine: whole.endLine,
      signature: signatureOf(head.replace(/\/\*.*?\*\/|\/\/.*|;\s*$/g, '')),
      doc: docAbove(whole, this.source.text),
    };
  }

  /** A pointer or an array is a tuple of its one target, which the linker can compare, substitute and infer. */
  pointer(target: TermId): TermId {
    return this.facts.term(['tuple', [target]]);
  }

  /** Only C++ chooses anything by `const`, so C's types go without. */
  constant(type: TermId): TermId {
    return this.isCpp && type !== NONE ? this.facts.op('const', type) : type;
  }

  primitive(name: string): TermId {
    return this.facts.op(`${PRIMITIVE}${name}`);
  }

  /** A scope within `outer` that opens the given namespaces and classes. */
  opening(outer: ScopeId, ...terms: TermId[]): ScopeId {
    return terms.reduce((parent, term) => {
      const scope = this.facts.scope(parent);
      this.facts.open(scope, term);
      return scope;
    }, outer);
  }

  /** Whether the `a` of `a::b` is met for the first time. A name's qualifiers are read several times, but get one site. */
  isNewQualifier(node: Syntax): boolean {
    return this.qualifiers.size < this.qualifiers.add(node).size;
  }

  site(kind: SiteKind, term: TermId, { owner, alternative }: Place, name: Syntax, whole: Syntax): void {
    if (alternative && (name.start < alternative.start || name.start >= alternative.end)) return;
    const written = this.source.text.slice(Math.max(whole.start, name.end - 200), name.end);
    this.facts.site(kind, term, owner, name.line, name.start, written);
  }
}
