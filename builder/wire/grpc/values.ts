// Evaluates the two strings that a call of a client may rest on: its address, and the name of its method.

import { HOLE } from '../../../src/format/endpoint.ts';
import type { Env } from '../../flow/env.ts';
import { Invocation } from '../../flow/invocation.ts';
import type { CallSite } from '../../flow/program.ts';
import { either, type Item, only, templateOf, texts, type Val } from '../../flow/values.ts';
import { type AssumedCall, Explorer, type Question, type Trail } from '../reading/explore.ts';
import type { Located } from '../reading/protocol.ts';
import type { Reader } from '../reading/reader.ts';
import type { Target } from './tracing/model.ts';

type Stated = { value: Val };

const MAX_DEPTH = 4;
const ADDRESS_KEYS = ['baseUrl', 'address', 'url', 'target', 'channel', 'transport'];
/** The calls that take an address. Others take options, whose strings are none. */
const CONNECTS =
  /dial|NewClient$|channel|forAddress|forTarget|transport|connect|from_static|from_shared|try_from|intercept/i;

/** Asks callers until a string has no hole that they could fill. */
class StringExplorer extends Explorer<Stated> {
  protected questionsOf(findings: readonly Stated[]): Question[] {
    const holes = findings.flatMap(({ value }) => texts(value).flatMap((each) => each.holes));
    return holes.flatMap(({ open }) => (open ? { open, moves: true } : []));
  }

  protected belongsTo(_call: AssumedCall, _findings: readonly Stated[], moves: boolean): boolean {
    return moves;
  }

  protected isStated({ value }: Stated): boolean {
    return texts(value).some((each) => templateOf(each) !== HOLE);
  }

  protected located(finding: Stated, { at }: Trail): Located<Stated> {
    return { ...finding, at };
  }
}

export const explored = (reader: Reader, site: CallSite, read: (env: Env) => Val): Located<Stated>[] =>
  new StringExplorer(reader, (env) => ({ findings: [{ value: read(env) }] }), site).explore();

/** The address behind a string, a channel, a transport or an object of options. */
function addressIn(item: Item, call: Invocation, depth: number): Val {
  if (item.kind === 'text' || item.kind === 'hole') return [item];
  if (depth > MAX_DEPTH) return [];
  if (item.kind === 'object')
    return call.option([item], ...ADDRESS_KEYS).flatMap((each) => addressIn(each, call, depth + 1));
  if (item.kind !== 'chain') return [];
  if (item.declared) return [item.declared];
  const opening = item.steps.find((step) => step.call && CONNECTS.test(step.name))?.call;
  return opening ? addressAmong(opening, 0, depth + 1) : [];
}

/** The first argument that holds an address. Go's calls take a context or an HTTP client before it. */
function addressAmong(call: Invocation, from: number, depth: number): Val {
  const values = [...call.positional.slice(from, from + 2).map((each) => call.flow.value(each)), [call.keywords]];
  const options = values.map((value) => either(value.map((item) => addressIn(item, call, depth))));
  const isStated = (value: Val): boolean =>
    only('text', value).length + only('hole', value).filter((each) => each.variable).length > 0;
  return options.find(isStated) ?? options.findLast((value) => only('hole', value).some(({ open }) => open)) ?? [];
}

/** A client's address as an endpoint stores it, if the source states exactly one. */
export function addressOf(reader: Reader, target: Target): string | undefined {
  const found = 'address' in target ? [target.address] : valuesOf(reader, target.call, target.from);
  const all = new Set(found.flatMap((value) => texts(value).map(templateOf)));
  const [first, other] = [...all].filter((each) => each !== '');
  return other === undefined && first !== HOLE ? first : undefined;
}

function valuesOf(reader: Reader, call: Invocation, from: number): Val[] {
  const { flow, base } = reader;
  const { unit, id, owner } = call;
  flow.begin(base);
  if (call.env !== base.root || !owner) return [addressAmong(call, from, 0)];
  const read = (env: Env): Val => addressAmong(new Invocation(flow, env, unit, id), from, 0);
  const found = explored(reader, { unit, id, owner, line: 0 }, read);
  const real = found.filter(({ at }) => !flow.program.isTest(at.owner));
  return (real.length ? real : found).map(({ value }) => value);
}
