import type { FactsBuilder } from '../facts/builder.ts';
import { type DeclId, NONE, type TermId } from '../facts/facts.ts';
import type { Syntax } from './syntax.ts';

/** The local variables in scope, as a linked list, newest first. An entry never changes, so a later declaration cannot capture an earlier use. */
export interface Locals {
  name: string;
  decl: DeclId;
  outer: Locals | undefined;
}

export function findLocal(locals: Locals | undefined, name: string): DeclId | undefined {
  for (let local = locals; local; local = local.outer) if (local.name === name) return local.decl;
  return undefined;
}

const MAX_DEPTH = 250;

/** Keeps a recursive walk from overflowing the stack: a node that is nested too deeply is put off until `finish`. */
export class Descent {
  private depth = 0;
  private readonly postponed: (() => void)[] = [];

  constructor(private readonly b: FactsBuilder) {}

  /** Reads a node one level deeper. If that is put off, `place` is copied, since the walk goes on changing it. */
  into<Node, Place>(read: (node: Node, place: Place) => TermId, node: Node, place: Place): TermId {
    if (this.depth >= MAX_DEPTH) {
      const id = this.b.reserve();
      const copy = { ...place };
      this.postponed.push(() => this.b.fill(id, ['union', [read(node, copy)]]));
      return id;
    }
    this.depth++;
    const term = read(node, place);
    this.depth--;
    return term;
  }

  /** As `into`, for a reader that gives no term, such as that of a statement or a pattern. */
  visit<Node, Place>(read: (node: Node, place: Place) => void, node: Node, place: Place): void {
    const noTerm = (inner: Node, at: Place): TermId => {
      read(inner, at);
      return NONE;
    };
    this.into(noTerm, node, place);
  }

  /** Reads an expression through `into`, and keeps its term on the node, where `readConditions` looks for it. */
  expression<Place>(
    read: (node: Syntax, place: Place, expected?: TermId) => TermId,
    node: Syntax | undefined,
    place: Place,
    expected?: TermId,
  ): TermId {
    if (!node) return NONE;
    node.term = this.into(expected === undefined ? read : (inner, at) => read(inner, at, expected), node, place);
    return node.term;
  }

  /** Reads what was put off. A front end calls this once, after its walk. */
  finish(): void {
    for (const read of this.postponed) read();
  }
}
