// Reads one setting of an options object, however its language writes it:
//
//     { topic: t }      Message{Topic: t}      new Request { Topic = t }      Request.builder().topic(t).build()
import type { Flow } from '../../../flow/flow.ts';
import {
  ABSENT,
  type Chain,
  type Expr,
  each,
  type Fn,
  type Item,
  isAbsent,
  only,
  type Val,
} from '../../../flow/values.ts';
import { INITIALIZED } from '../../../languages/csharp/front/place.ts';
import { assignedInBlock, callsInBlock } from '../../reading/blocks.ts';

const capital = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
const plain = (name: string): string => name.toLowerCase().replace(/^(with|set)_?|_/g, '');

function writtenInBlock(flow: Flow, block: Fn, name: string): Expr | undefined {
  const [closure] = block.options;
  if (!closure || closure.decl.label || !/^(java|kotlin)$/.test(closure.unit.language.name)) return undefined;
  const isNamed = (each: string): boolean => plain(each) === plain(name);
  return assignedInBlock(block, isNamed) ?? callsInBlock(flow, block, isNamed)[0]?.written(0);
}

function writtenIn({ fields = [], steps }: Chain, name: string): Expr | undefined {
  const entries = [...fields, ...steps.flatMap(({ call }) => call?.keywords.entries ?? [])];
  const entry = entries.findLast((each) => each.name && plain(each.name.replace(INITIALIZED, '')) === plain(name));
  if (entry?.name !== undefined) return entry.value;
  return steps.findLast((step) => step.call?.positional.length && plain(step.name) === plain(name))?.call?.written(0);
}

function fieldOfChain(flow: Flow, chain: Chain, name: string): Val {
  const written = writtenIn(chain, name);
  if (written) return flow.value(written);
  const made = chain.steps[0]?.call;
  const inBlock = fieldOf(flow, only('function', made?.arg(undefined, '<last>') ?? []), name);
  if (!isAbsent(inBlock)) return inBlock;
  const isSame = (item: Item): boolean => item.kind === 'chain' && item.steps[0]?.call?.siteKey === made?.siteKey;
  const assigned = made ? flow.members.written(capital(name), made.env, isSame) : [];
  if (assigned.length) return assigned;
  // A command or a client that is made from options has their settings.
  const options = made?.positional.flatMap((argument) => flow.value(argument)) ?? [];
  const inner = options.filter((item) => item.kind === 'object' || (item.kind === 'chain' && item.fields));
  if (inner.length) return fieldOf(flow, inner, name);
  if (chain.declared?.open && !chain.fields && chain.steps.length < 2) return [chain.declared];
  const [waiting] = only('hole', options).filter(({ open }) => open);
  return waiting && options.length === 1 ? [waiting] : [{ kind: 'none' }];
}

/** The value of the first of these settings that the options have. */
export function fieldOf(flow: Flow, options: Val, ...[name = '', ...others]: string[]): Val {
  const found = each(options, (item) => {
    if (item.kind === 'chain') return fieldOfChain(flow, item, name);
    if (item.kind !== 'function') return flow.members.of([item], name);
    const written = writtenInBlock(flow, item, name);
    return written ? flow.value(written) : ABSENT;
  });
  return others.length && isAbsent(found) ? fieldOf(flow, options, ...others) : found;
}

/** The expression of a setting, for what has no value of its own to follow: a handler or a regular expression. */
export function writtenField(options: Val, ...names: string[]): Expr | undefined {
  const found = options.flatMap((item) =>
    names.flatMap((name) => {
      if (item.kind === 'chain') return writtenIn(item, name) ?? [];
      const entry = item.kind === 'object' ? item.entries.findLast((each) => each.name === name) : undefined;
      return entry?.name === undefined ? [] : entry.value;
    }),
  );
  return found[0];
}
