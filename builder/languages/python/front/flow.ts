// Follows what each name holds along the paths through a body. Each branch is read from a copy of the names' current
// terms, and where branches meet, a name that differs becomes a union. `isinstance` narrows a name within its branch.
//
//     x = A()
//     if ready: x = B()
//     x.go()                          # x is A or B
//     if isinstance(x, B): x.go()     # x is B
import type { TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import type { Flow } from './frame.ts';
import { partsOf, type TypeTest, type Walk } from './walk.ts';

const MAX_CONDITION_DEPTH = 12;
const MAX_NARROWINGS = 24;

/** The state at the end of one path through a statement. A dead path has returned or raised. */
export interface Branch {
  flow: Flow;
  dead: boolean;
}

/** A term and the terms that it was narrowed from, narrowest first. */
export function narrowingChain({ widened }: Walk, term: TermId): TermId[] {
  const chain: TermId[] = [];
  for (let next: TermId | undefined = term; next !== undefined; next = widened.get(next)) chain.push(next);
  return chain;
}

/** Paths that narrowed one value in different ways meet at what they have in common. */
function meet(walk: Walk, terms: TermId[]): TermId {
  const chains = new Map<TermId | undefined, TermId[]>();
  for (const term of terms) {
    const chain = narrowingChain(walk, term);
    const other = chains.get(chain.at(-1));
    chains.set(chain.at(-1), other ? chain.filter((step) => other.includes(step)) : chain);
  }
  return walk.facts.union([...chains.values()].map((chain) => chain[0] as TermId));
}

/** Reads one path from a copy of `start`. */
export function branch(walk: Walk, start: Flow, read: () => void): Branch {
  const { frame } = walk;
  frame.flow = new Map(start);
  frame.dead = false;
  read();
  return { flow: frame.flow, dead: frame.dead };
}

/** Merges the branches, and continues the current frame from the result. */
export function join(walk: Walk, branches: Branch[]): void {
  const live = branches.filter(({ dead }) => !dead);
  const [first, ...others] = live.length ? live : branches;
  if (!first) return;
  const { flow } = first;
  const differing = new Set<string | TermId>();
  for (const other of others) {
    for (const [key, term] of other.flow) if (flow.get(key) !== term) differing.add(key);
    if (walk.widened.size) for (const key of flow.keys()) if (!other.flow.has(key)) differing.add(key);
  }
  for (const key of differing) {
    const terms = [first, ...others].flatMap((path) => path.flow.get(key) ?? (typeof key === 'number' ? key : []));
    flow.set(key, meet(walk, terms));
  }
  walk.frame.flow = flow;
  walk.frame.dead = live.length === 0;
}

export function applyTest(walk: Walk, { key, value, type }: TypeTest, holds: boolean): void {
  const { facts, frame } = walk;
  const known = frame.flow.get(key) ?? value;
  if (!holds && narrowingChain(walk, known).length > MAX_NARROWINGS) return;
  const result = holds ? facts.op('narrow', type, known) : facts.op('exclude', known, type);
  const term = facts.term(['cast', known, result]);
  walk.widened.set(term, known);
  frame.flow.set(key, term);
}

function collectTests(walk: Walk, node: Syntax | undefined, holds: boolean, depth: number): [TypeTest, boolean][] {
  if (!node || depth > MAX_CONDITION_DEPTH) return [];
  const test = walk.typeTests.get(node);
  if (test) return [[test, holds]];
  const passes =
    node.type === 'parenthesized_expression' || (node.type === 'boolean_operator' && node.hasToken('and') === holds);
  if (!passes && node.type !== 'not_operator') return [];
  return partsOf(node).flatMap((part) => collectTests(walk, part, passes ? holds : !holds, depth + 1));
}

/** Narrows names by the `isinstance` tests in a condition that has been read. `holds` is its outcome. */
export function assume(walk: Walk, condition: Syntax | undefined, holds: boolean): void {
  if (walk.typeTests.size === 0) return;
  for (const [test, outcome] of collectTests(walk, condition, holds, 0)) applyTest(walk, test, outcome);
}

/** Reads an operand that runs only when a condition has the outcome `holds`, as in `a and b`. */
export function assuming(walk: Walk, condition: Syntax | undefined, holds: boolean, read: () => TermId): TermId {
  const tests = walk.typeTests.size ? collectTests(walk, condition, holds, 0) : [];
  if (tests.length === 0) return read();
  const { flow } = walk.frame;
  const before = tests.map(([{ key }]) => [key, flow.get(key)] as const);
  for (const [test, outcome] of tests) applyTest(walk, test, outcome);
  const result = read();
  for (const [key, term] of before) {
    if (term === undefined) flow.delete(key);
    else flow.set(key, term);
  }
  return result;
}
