// What a framework's configuration tells the evaluator. `index.ts` lists the frameworks.
import { NONE } from '../../../facts/facts.ts';
import type { Flow } from '../../../flow/flow.ts';
import { Invocation } from '../../../flow/invocation.ts';
import type { LibraryMeanings } from '../../../flow/libraries.ts';
import type { Val } from '../../../flow/values.ts';
import type { Sym, Unit } from '../../../link/api.ts';

export interface SettingSource extends Pick<LibraryMeanings, 'configured' | 'lookUp'> {
  /** The value of a key, for the code in a file. */
  setting?(unit: Unit, key: string): Val;
  /** Replaces the placeholders in a text that the framework reads, such as an annotation's argument. */
  fill?(unit: Unit, value: Val): Val;
}

/** A declaration's first annotation whose last name fits, as a call. */
export function annotationOn(flow: Flow, { unit, decl }: Sym, name: RegExp): Invocation | undefined {
  const { terms } = unit.facts;
  const id = decl.decorators?.find((id) => {
    const term = terms[id];
    const named = term?.[0] === 'call' || term?.[0] === 'new' ? terms[term[1] ?? NONE] : term;
    return (named?.[0] === 'name' || named?.[0] === 'member') && name.test(named[2]);
  });
  return id === undefined ? undefined : new Invocation(flow, flow.world.root, unit, id);
}
