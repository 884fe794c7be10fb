// Turns type annotations, quoted or not, into terms.
import { type DeclId, NONE, type SiteKind, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { words } from '../../../syntax/words.ts';
import { expression } from './expressions.ts';
import { stringValue } from './strings.ts';
import { partsOf, type Walk } from './walk.ts';

const MAX_TYPE_DEPTH = 60;
/** Forms of `typing` that stand for the union of their arguments. */
const TRANSPARENT = words('Optional Union ClassVar Final Required NotRequired ReadOnly InitVar Mapped');
const UNTYPED = words('Any Literal TypeGuard TypeIs Concatenate Unpack TypeAlias');
const FORMS = new Set([...TRANSPARENT, ...UNTYPED, ...words('Annotated Callable Type Tuple Self NoReturn Never')]);
/** The usual names of type variables. Only linking tells whether an imported `T` is one, or a class so named. */
const LIKE_TYPE_VARIABLE = /^_?(?:[A-Z]|[KVR]T|T\d|\w*[a-z]T|\w+_(?:co|contra|T))$/;

/** The special form of `typing` that a name stands for. */
export function formOf(walk: Walk, node: Syntax | undefined): string | undefined {
  const origin = walk.originOf(node);
  if (origin === 'builtins.type') return 'Type';
  if (origin === 'builtins.tuple') return 'Tuple';
  const [, module, name = ''] =
    /^(?:(typing|collections\.abc|dataclasses|sqlalchemy\.orm)\.)?(\w+)$/.exec(origin) ?? [];
  return FORMS.has(name) && (module || !walk.top.locals.has(name)) ? name : undefined;
}

/** `x: Final = …` leaves the type to the value. */
export const isBareQualifier = (walk: Walk, type: Syntax): boolean =>
  TRANSPARENT.has(formOf(walk, type.children[0]) ?? '');

export function addTypeParameter(walk: Walk, owner: DeclId, name: string, bases: TermId[]): TermId {
  const { facts } = walk;
  const id = facts.declare({ kind: 'typeParameter', name, parent: owner, bases });
  facts.decl(owner).typeParams = [...(facts.decl(owner).typeParams ?? []), id];
  const term = facts.type(facts.ref(id));
  walk.typeScope = new Map(walk.typeScope).set(name, term);
  return term;
}

/** The `[T: Bound]` of a class, a function or an alias. */
export function typeParameters(walk: Walk, owner: DeclId, list: Syntax | undefined): void {
  for (const item of list ? partsOf(list) : []) {
    walk.facts.local(item.start);
    const bound = item.child('constrained_type')?.children[1];
    addTypeParameter(walk, owner, /\w+/.exec(item.text)?.[0] ?? '', bound ? [annotation(walk, bound)] : []);
  }
}

/** A subscripted type as its head and arguments. The grammar spells it one way in annotations and another elsewhere. */
export function subscripted(node: Syntax): [Syntax | undefined, Syntax[]] | undefined {
  const [head, ...rest] = partsOf(node);
  if (node.type === 'subscript') return [head, rest];
  return node.type === 'generic_type' ? [head, rest[0] ? partsOf(rest[0]) : []] : undefined;
}

const unwrapped = (node: Syntax | undefined): Syntax | undefined => (node?.type === 'type' ? node.children[0] : node);

/** The string that an annotation is read from. A part's offset in the string is its own offset plus `shift`. */
interface Quote {
  string: Syntax;
  shift: number;
}

/** Reads one annotation. */
class Annotation {
  constructor(
    private readonly walk: Walk,
    private readonly quoted: Quote | undefined,
    private depth: number,
  ) {}

  read(node: Syntax | undefined): TermId {
    if (!node) return NONE;
    if (this.depth > MAX_TYPE_DEPTH) return this.other(node);
    this.depth++;
    const term = this.type(node);
    this.depth--;
    return term;
  }

  private type(node: Syntax): TermId {
    const { facts } = this.walk;
    switch (node.type) {
      case 'none':
        return facts.literal('null');
      case 'type':
      case 'parenthesized_expression':
      case 'expression_statement':
      case 'union_type':
        return facts.union(this.each(partsOf(node)));
      case 'binary_operator':
        return node.hasToken('|') ? facts.union(this.each(partsOf(node))) : this.other(node);
      case 'string':
        return this.string(node);
      case 'identifier':
        return this.variable(node) ?? this.applied(node, []);
      case 'attribute':
      case 'member_type':
        return this.applied(node, []);
    }
    const [head, args = []] = subscripted(node) ?? [];
    return head ? this.applied(head, args) : this.other(node);
  }

  private each(nodes: Syntax[]): TermId[] {
    return nodes.map((node) => this.read(node));
  }

  private other(node: Syntax): TermId {
    if (!this.quoted) expression(this.walk, node);
    return NONE;
  }

  private string(node: Syntax): TermId {
    const text = stringValue(node);
    if (!text || text.length > 400) return this.other(node);
    const { root, error } = this.walk.parse(`(${text})`);
    const { string, shift } = this.quoted ?? { string: node, shift: -node.start };
    const quote = { string, shift: shift + (node.child('string_content') ?? node).start - 1 };
    return error ? NONE : new Annotation(this.walk, quote, this.depth).read(root.children[0]);
  }

  /** Records the use of a name. One with no term means no node. */
  private use(kind: SiteKind, term: TermId | undefined, name: Syntax, whole: Syntax): void {
    const { walk, quoted } = this;
    if (term === undefined) walk.facts.local(name.start + (quoted ? quoted.string.start + quoted.shift : 0));
    else if (quoted) walk.siteWithin(kind, term, quoted.string, name.start + quoted.shift, whole.text);
    else walk.site(kind, term, name, whole.text);
  }

  private variable(node: Syntax): TermId | undefined {
    const { walk } = this;
    const { text } = node;
    const isImported = walk.origins.has(text) && LIKE_TYPE_VARIABLE.test(text);
    let term = walk.typeScope.get(text);
    if (term === undefined && walk.generic !== undefined && (isImported || walk.typeVariables.has(text)))
      term = addTypeParameter(walk, walk.generic, text, [walk.facts.type(walk.lookup(text))]);
    if (term === undefined) return term;
    this.use('USES_TYPE', isImported || walk.typeVariables.has(text) ? walk.nodeNamed(text) : undefined, node, node);
    return isImported ? walk.facts.op('variable', walk.lookup(text), term) : term;
  }

  /** A dotted name. Those of the standard types get no sites, since they are many and mean no node. */
  private name(node: Syntax | undefined, isStandard: boolean, depth = 0): TermId {
    if (!node) return NONE;
    const { walk } = this;
    const kind = depth ? 'REFERENCES' : 'USES_TYPE';
    if (node.type === 'identifier') {
      this.use(kind, isStandard ? undefined : walk.nodeNamed(node.text), node, node);
      return walk.lookup(node.text);
    }
    if (depth > MAX_TYPE_DEPTH || (node.type !== 'attribute' && node.type !== 'member_type')) return this.other(node);
    const parts = partsOf(node);
    const last = parts.at(-1) ?? node;
    const term = walk.facts.member(this.name(unwrapped(parts[0]), isStandard, depth + 1), last.text);
    this.use(kind, isStandard ? undefined : term, last, node);
    return term;
  }

  private applied(head: Syntax, args: Syntax[]): TermId {
    const { walk } = this;
    const form = formOf(walk, head);
    const origin = walk.originOf(head);
    const name = this.name(head, form ? origin !== head.text : /^(?:typing|collections\.abc)\./.test(origin));
    return form ? this.special(form, args) : walk.facts.type(name, this.each(args));
  }

  private special(form: string, args: Syntax[]): TermId {
    const { walk } = this;
    const { facts } = walk;
    const [first, ...rest] = args;
    if (form === 'Self') return walk.frame.class ? facts.self(walk.frame.class.decl) : NONE;
    if (form === 'NoReturn' || form === 'Never') return facts.literal('null');
    if (form === 'Callable') return this.callable(unwrapped(first), rest);
    if (form === 'Annotated' || form === 'Literal') {
      const type = form === 'Literal' ? NONE : this.read(first);
      for (const extra of form === 'Literal' ? args : rest) this.other(extra);
      return type;
    }
    const types = this.each(args);
    if (form === 'Type') return facts.op('class', types[0] ?? NONE);
    if (form !== 'Tuple') return TRANSPARENT.has(form) ? facts.union(types) : NONE;
    const isOpen = args.length === 0 || unwrapped(args.at(-1))?.type === 'ellipsis';
    return isOpen ? walk.standard('builtins', 'tuple', types.slice(0, 1)) : facts.term(['tuple', types]);
  }

  private callable(list: Syntax | undefined, result: Syntax[]): TermId {
    const { facts, owner } = this.walk;
    const id = facts.declare({ kind: 'function', name: '', parent: owner });
    const types = this.each(list?.type === 'list' ? partsOf(list) : list ? [list] : []);
    facts.decl(id).params = types.map((type) => facts.declare({ kind: 'parameter', name: '', parent: id, type }));
    facts.decl(id).type = this.each(result)[0] ?? NONE;
    return facts.ref(id);
  }
}

/** The instance that an annotation describes. */
export const annotation = (walk: Walk, node: Syntax | undefined): TermId =>
  new Annotation(walk, undefined, 0).read(node);
