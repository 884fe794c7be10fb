// The calls of Ruby's standard library that a URL passes through. Most are methods of every object or bare calls on
// `self`, so they have no dotted name that `functions.ts` could list.
import { NONE } from '../../facts/facts.ts';
import type { Flow } from '../../flow/flow.ts';
import { Invocation } from '../../flow/invocation.ts';
import { methodCallAt } from '../../flow/program.ts';
import { type Expr, literals, type Val } from '../../flow/values.ts';
import { isSelf, outsideConstant, ownMethod } from '../../languages/ruby/rules/classes.ts';
import { callAt } from '../../link/api.ts';
import { joinPaths, resolveUrl } from './join.ts';
import { format, PERCENT, values } from './strings.ts';

/** The methods that give their receiver back, as far as a path or a name can tell. */
const SAME = /^(?:freeze|dup|presence|to_s|to_str|to_sym|to_i)$/;
const KNOWN = /^(?:URI|parse|join|format|sprintf|chomp|delete_suffix)$/;

export function rubyCall({ unit, id, env }: Expr, flow: Flow): Val | undefined {
  const { name = '', receiver = NONE } = (unit.language.name === 'ruby' && methodCallAt(unit, id)) || {};
  if (!SAME.test(name) && !KNOWN.test(name)) return undefined;
  if (ownMethod(flow.linker.denote(unit, callAt(unit, id)?.callee ?? NONE))) return undefined;
  const call = new Invocation(flow, env, unit, id);
  const trimsSlash = /^(?:chomp|delete_suffix)$/.test(name) && (!call.written(0) || literals(call.arg(0))[0] === '/');
  if (SAME.test(name) || trimsSlash) return flow.value({ unit, id: receiver, env });
  switch (`${isSelf(unit, receiver) ? 'Kernel' : outsideConstant(flow.linker, unit, receiver)}.${name}`) {
    case 'Kernel.URI':
    case 'URI.parse':
    case 'Addressable::URI.parse':
      return call.arg(0);
    case 'URI.join':
      return values(call, 1).reduce(resolveUrl, call.arg(0));
    case 'File.join':
      return joinPaths(...values(call));
    case 'Kernel.format':
    case 'Kernel.sprintf':
      return format(call.arg(0), values(call, 1), PERCENT);
    default:
      return undefined;
  }
}
