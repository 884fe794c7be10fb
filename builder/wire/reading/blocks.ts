// Reads what a builder's block sets: Java's `to -> to.queue(name)`, and Kotlin's `Request { queue = name }`.
import { NONE } from '../../facts/facts.ts';
import type { Flow } from '../../flow/flow.ts';
import { Invocation } from '../../flow/invocation.ts';
import { calleeName } from '../../flow/program.ts';
import type { Expr, Fn } from '../../flow/values.ts';

type Test = (name: string) => boolean;

/** The calls in a block itself, and not in the blocks within it, whose names pass a test. */
export function callsInBlock(flow: Flow, { options: [block], env }: Fn, test: Test): Invocation[] {
  if (!block) return [];
  const { unit } = block;
  return unit.facts.sites.flatMap(([kind, id, owner]) =>
    kind === 'CALLS' && owner === block.id && test(calleeName(unit, id) ?? '')
      ? new Invocation(flow, env, unit, id)
      : [],
  );
}

/** What a block assigns to a property of its receiver. */
export function assignedInBlock({ options: [block], env }: Fn, test: Test): Expr | undefined {
  if (!block) return undefined;
  const { unit } = block;
  const { terms, sites } = unit.facts;
  const [, id = NONE] =
    sites.find(([kind, , owner, , , name]) => kind === 'WRITES' && owner === block.id && test(name)) ?? [];
  const written = terms[id];
  const isWritten = (target = NONE): boolean => {
    const term = terms[target];
    return term?.[0] === 'name' && written?.[0] === 'name' && term[1] === written[1] && term[2] === written[2];
  };
  const write = written && terms.find((term) => term[0] === 'op' && term[1] === '=' && isWritten(term[2][0]));
  return write?.[0] === 'op' ? { unit, id: write[2][1] ?? NONE, env } : undefined;
}
