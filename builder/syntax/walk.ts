import type { FactsBuilder } from '../facts/builder.ts';
import type { DeclId, TermId } from '../facts/facts.ts';

/** The locals in sight, newest first. It is never changed, so a later declaration cannot capture an earlier use. */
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

/** Keeps a recursive walk inside the stack: what lies too deep is put off, and read later from the top. */
export class Descent {
  private depth = 0;
  private readonly postponed: (() => void)[] = [];

  constructor(private readonly b: FactsBuilder) {}

  /** `place` is copied if the reading is put off, since the walk goes on changing it. */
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

  finish(): void {
    for (const read of this.postponed) read();
  }
}
