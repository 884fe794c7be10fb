// Stacks as the cache keeps them. Serialising keeps which objects are shared, but drops their classes and the fields of a
// `Map`. So the scalars and mappings in the stacks are listed beside them, and get those back afterwards.
import { Mapping, Scalar } from '../values/value.ts';
import type { Stack } from './model.ts';

export interface KeptStacks {
  stacks: Stack[];
  scalars: Scalar[];
  mappings: [Mapping, Pick<Mapping, 'at' | 'replaces'>][];
}

export function keptStacks(stacks: Stack[]): KeptStacks {
  const all = new Set<object>([stacks]);
  for (const each of all) {
    for (const part of each instanceof Map ? each.values() : Object.values(each))
      if (part && typeof part === 'object') all.add(part);
  }
  return {
    stacks,
    scalars: [...all].filter((each) => each instanceof Scalar),
    mappings: [...all]
      .filter((each) => each instanceof Mapping)
      .map((one) => [one, { at: one.at, replaces: one.replaces }]),
  };
}

export function restoredStacks({ stacks, scalars, mappings }: KeptStacks): Stack[] {
  for (const scalar of scalars) Object.setPrototypeOf(scalar, Scalar.prototype);
  for (const [mapping, fields] of mappings) Object.assign(Object.setPrototypeOf(mapping, Mapping.prototype), fields);
  return stacks;
}
