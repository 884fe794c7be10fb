import { messageOf } from '../../../../src/common/errors.ts';
import { boundedScalars } from '../../values/size.ts';
import { isUnknown, shown, taintedBy, unknown } from '../../values/unknown.ts';
import { type FileLine, Scalar, toValue, type Value } from '../../values/value.ts';
import { textOf, truthOf } from './convert.ts';
import { COMPUTING, KEEPING } from './text-functions.ts';
import { INSPECTING, PASSING, PRINTING } from './value-functions.ts';

export interface Site {
  at: FileLine;
  written: string;
}

const own = <T>(table: Record<string, T>, name: string): T | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;

/** Functions that choose by truth, which a text that is only partly known may still have. */
function choose(name: string, args: Value[], site: Site): Value | undefined {
  const [first = null, second = null, third = null] = args;
  const by = (test: Value, yes: unknown, no: unknown): Value => {
    const truth = truthOf(test);
    return truth === undefined ? (taintedBy([test], site.written, site.at) ?? null) : toValue(truth ? yes : no);
  };
  if (name === 'not' || name === 'empty') return by(first, false, true);
  if (name === 'default') return by(second, second, first);
  if (name === 'ternary') return by(third, first, second);
  if (name === 'coalesce') return args.find((arg) => truthOf(arg) !== false) ?? null;
  if (name !== 'required') return undefined;
  const isMissing = second === null || (second instanceof Scalar && second.text === '');
  return isMissing ? unknown(site.written, 'a required value is not set in the repository', site.at) : second;
}

function apply(name: string, args: Value[], site: Site): Value {
  const result = (data: unknown, from: readonly Scalar[]): Value => {
    if (typeof data === 'string') return new Scalar(data, 'string', site.at, from);
    return Array.isArray(data) && typeof data[0] === 'string' ? data.map((item) => result(item, from)) : toValue(data);
  };
  const carrying = own(PASSING, name);
  if (carrying) return carrying(...args) as Value;
  const printing = own(PRINTING, name);
  if (printing) {
    const from = boundedScalars(args);
    return result(printing(...args), from);
  }
  const keeping = own(KEEPING, name);
  const computing = keeping ?? own(COMPUTING, name);
  const inspecting = own(INSPECTING, name);
  if (!computing && !inspecting) {
    const reason = name === 'lookup' ? 'it is looked up in the cluster' : `the function ${name} is not evaluated`;
    return unknown(site.written, reason, site.at);
  }
  // Names are cut to fit a limit that they seldom reach, and what is known of one is worth keeping.
  if (name === 'trunc' && isUnknown(args[1])) return args[1] ?? null;
  const looksInside = /^(?:has|without|uniq|sortAlpha)$/.test(name);
  const tainted = keeping ? undefined : taintedBy(looksInside ? args.flat() : args, site.written, site.at);
  if (tainted) return tainted;
  const isDeep = computing || looksInside || /^(?:eq|ne|deepEqual|concat|toStrings|merge.*)$/.test(name);
  const from = isDeep ? boundedScalars(args) : [];
  return result(computing ? computing(...args.map(textOf)) : inspecting?.(...args), from);
}

/** Calls a function that needs nothing but its arguments. One that is unknown, or fails, gives an unknown value. */
export function callFunction(written: string, args: Value[], site: Site): Value {
  const name = written.replace(/^must(.)/, (_, first: string) => first.toLowerCase());
  try {
    const chosen = choose(name, args, site);
    return chosen === undefined ? apply(name, args, site) : chosen;
  } catch (error) {
    if (error instanceof RangeError) throw error;
    return unknown(site.written, `${name} fails: ${shown(messageOf(error)).replace(/[:`].*/s, '')}`, site.at);
  }
}
