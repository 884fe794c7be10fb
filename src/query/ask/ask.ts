import type { Answer, Format } from '../../answer/answer.ts';
import { catalogOf } from '../scope/planes.ts';
import type { Scope, Verb } from '../scope/verb.ts';
import { parseInput } from './input.ts';
import { openRef } from './ref.ts';

/** Checks a verb's parameters, which may all be text, and runs it on the plane and ref that they name. */
export async function ask(verb: Verb, rawInput: unknown, scope: Scope, format: Format = 'text'): Promise<Answer> {
  const { plane, ref, budget, ...input } = parseInput(verb, rawInput);
  const catalog = await catalogOf(scope.store, plane ?? (verb.anyPlane ? (await scope.store.planes())[0] : undefined));
  const snapshot = await openRef(scope, catalog, ref);
  const finding = await verb.run(input, { ...scope, snapshot, catalog, format, plane, budget });
  return { ...finding, verb: verb.name, plane: snapshot.plane, ref: snapshot.ref, commit: snapshot.commit, budget };
}
