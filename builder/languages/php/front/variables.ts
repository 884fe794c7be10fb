// Follows what each variable holds along the paths through a body. Every assignment is a declaration of its own, and
// where paths meet, a variable that differs becomes a union.
//
//     $x = new A;
//     if ($ready) $x = new B;
//     $x->go();                           // A or B
//     if ($x instanceof B) $x->go();      // B
import { append, remembered } from '../../../../src/common/collections.ts';
import type { FactsBuilder } from '../../../facts/builder.ts';
import { type DeclId, NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { Layer } from './layers.ts';

/** The state at the end of one path. A dead path has returned, thrown or jumped. */
export interface Path {
  /** Each variable's term, by its text, as `$x`. A narrowed expression is there too, as `$this->node`. */
  held: Layer;
  dead: boolean;
}

const MAX_NARROWINGS = 24;

/** The built-in functions that add to their first argument, or move its items. */
export const CHANGES_ARRAY = /^(?:array_(?:push|unshift|shift|splice)|u?sort|rsort|shuffle)$/;

/** The variable or name that an expression starts with. */
const rootOf = (text: string): string => /^\$?\w*/.exec(text)?.[0] ?? '';

export class Variables {
  dead = false;
  /** The types that a `@var` comment gives to what the next statement assigns. A nameless one is under `''`. */
  readonly stated = new Map<string, TermId>();
  /** The variables that references share, whose one declaration takes every assignment. */
  private readonly shared = new Map<string, DeclId>();
  /** Every assignment so far, in order. */
  private readonly log: [name: string, term: TermId][] = [];
  private ended = false;

  /** `widened` gives, for each narrowed term, the term that it narrows. `narrowed` has their texts, by `rootOf`. */
  constructor(
    private readonly b: FactsBuilder,
    private held = new Layer(),
    private readonly widened = new Map<TermId, TermId>(),
    private readonly narrowed = new Map<string, Set<string>>(),
  ) {}

  /** The variables of an arrow function, which sees all of these. */
  copy(): Variables {
    return new Variables(this.b, new Layer(this.held), this.widened, this.narrowed);
  }

  /** What is read after its body has ended was nested too deeply to be read in order, so nothing is known there. */
  end(): void {
    this.ended = true;
  }

  get(name: string): TermId | undefined {
    return this.ended ? undefined : this.held.get(name);
  }

  /** Whether any expression is narrowed, so that its text is worth looking up. */
  get narrows(): boolean {
    return this.widened.size > 0;
  }

  set(name: string, term: TermId): void {
    this.forget(name);
    this.held.set(name, term);
    this.log.push([name, term]);
  }

  /** Drops what was known of an expression that has been assigned to, and of those that start with it. */
  forget(text: string): void {
    for (const key of this.narrowed.get(rootOf(text)) ?? [])
      if (key.startsWith(text) && !/\w/.test(key.charAt(text.length))) this.held.set(key, undefined);
  }

  assign(name: string, value: TermId, owner: DeclId, type?: TermId): void {
    const shared = this.shared.get(name);
    if (shared !== undefined) this.b.assign(shared, value);
    const own = (): DeclId => this.b.declare({ kind: 'variable', name: name.slice(1), parent: owner, value, type });
    this.set(name, this.b.ref(type === undefined ? (shared ?? own()) : own()));
  }

  /** Makes a variable one that other code may assign at any time: here, and in `other` under the name `alias`. */
  share(name: string, owner: DeclId, other: Variables = this, alias = name): void {
    const value = this.get(name) ?? this.b.literal('null');
    const decl =
      this.shared.get(name) ?? this.b.declare({ kind: 'variable', name: name.slice(1), parent: owner, value });
    this.shared.set(name, decl);
    this.set(name, this.b.ref(decl));
    other.shared.set(alias, decl);
    other.set(alias, this.b.ref(decl));
  }

  /** Ends a variable's part in a reference. */
  unbind(name: string): void {
    this.shared.delete(name);
  }

  narrow(text: string, written: TermId, type: TermId, holds: boolean): void {
    const known = this.held.get(text) ?? written;
    if (!holds && this.chain(known).length > MAX_NARROWINGS) return;
    const term = this.b.term(['cast', known, this.b.op(holds ? 'php:is' : 'php:isNot', known, type)]);
    this.widened.set(term, known);
    remembered(this.narrowed, rootOf(text), () => new Set()).add(text);
    this.held.set(text, term);
  }

  get now(): Path {
    return { held: this.held, dead: this.dead };
  }

  /** Reads one path from a copy of `start`. */
  branch(start: Path, read: () => void): Path {
    this.held = new Layer(start.held);
    this.dead = false;
    read();
    return this.now;
  }

  /** Goes on from where the paths that left `start` meet. The result replaces `start`, unless it goes `into` another. */
  join(start: Path, paths: readonly Path[], into = start.held): void {
    const live = paths.filter(({ dead }) => !dead);
    const layers = (live.length ? live : paths).map(({ held }) => held);
    const met = [...Layer.changes(layers, start.held)].map((key): [string, TermId | undefined] => {
      const terms = layers.flatMap((layer) => layer.get(key) ?? []);
      if (terms.length === layers.length) return [key, this.meet(terms)];
      // What only some paths narrowed is not narrowed, and what only some assigned is null on the others.
      const isVariable = terms.length > 0 && /^\$\w+$/.test(key) && key !== '$this';
      return [key, isVariable ? this.b.union(terms.map((term) => this.chain(term).at(-1) ?? term)) : undefined];
    });
    for (const [key, term] of met) into.set(key, term);
    this.held = into;
    this.dead = paths.length > 0 && live.length === 0;
  }

  /** Reads code that may be left at any point, and gives the state in which each variable has any value that it had. */
  anywhereIn(read: () => void): Path {
    const [start, from] = [this.now, this.log.length];
    this.branch(start, read);
    const held = new Layer(start.held);
    for (const [name, terms] of this.assignedSince(from)) {
      const before = held.get(name);
      held.set(name, this.b.union(before === undefined ? terms : [before, ...terms]));
    }
    return { held, dead: false };
  }

  /** Reads a loop. At its head, a variable that the loop assigns may hold what an earlier turn gave it. */
  loop(node: Syntax, read: () => void): void {
    const heads = [...assignedIn(node)].map((name) => ({ name, before: this.held.get(name), id: this.b.reserve() }));
    for (const { name, id } of heads) {
      this.forget(name);
      this.held.set(name, id);
    }
    const [start, from] = [this.now, this.log.length];
    this.branch(start, read);
    const assigned = this.assignedSince(from);
    for (const { name, before, id } of heads)
      this.b.fill(id, ['union', [...(before === undefined ? [] : [before]), ...(assigned.get(name) ?? [])]]);
    this.join(start, [start]);
  }

  private assignedSince(from: number): Map<string, TermId[]> {
    const assigned = new Map<string, TermId[]>();
    for (const [name, term] of this.log.slice(from)) append(assigned, name, term);
    return assigned;
  }

  /** A term and the terms that it was narrowed from, narrowest first. */
  private chain(term: TermId): TermId[] {
    const chain: TermId[] = [];
    for (let next: TermId | undefined = term; next !== undefined; next = this.widened.get(next)) chain.push(next);
    return chain;
  }

  /** Paths that narrowed one value in different ways meet at what they have in common. */
  private meet(terms: readonly TermId[]): TermId {
    const chains = new Map<TermId | undefined, TermId[]>();
    for (const term of terms) {
      const chain = this.chain(term);
      const other = chains.get(chain.at(-1));
      chains.set(chain.at(-1), other ? chain.filter((step) => other.includes(step)) : chain);
    }
    return this.b.union([...chains.values()].map((chain) => chain[0] ?? NONE));
  }
}

/** Whether a variable is what an assignment, a `foreach` or a `catch` binds, or is an array that one adds to. */
function isTarget(variable: Syntax): boolean {
  let node = variable;
  while (node.parent?.type === 'subscript_expression' && node.parent.children[0] === node) node = node.parent;
  const type = node.parent?.type ?? '';
  if (type === 'argument')
    return CHANGES_ARRAY.test(node.parent?.parent?.parent?.field('function')?.text.replace('\\', '') ?? '');
  if (type === 'foreach_statement') return node.parent?.children[0] !== node;
  if (type.endsWith('assignment_expression')) return node.role === 'left';
  return type === 'list_literal' || type === 'pair' || type === 'by_ref' || type === 'catch_clause';
}

function assignedIn(root: Syntax): Set<string> {
  const names = new Set<string>();
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type !== 'variable_name') for (const child of node.children) pending.push(child);
    else if (isTarget(node)) names.add(node.text);
  }
  return names;
}
