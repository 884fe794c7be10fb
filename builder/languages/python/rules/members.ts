// Attribute look-up beyond declared members: decorators that replace a function, metaclasses, proxies, `__getattr__`.
import { Space } from '../../../facts/facts.ts';
import {
  EXTERNAL_RESULT,
  type Find,
  type FunctionValue,
  isGuess,
  type Linker,
  type Typed,
  type Unit,
  unknown,
  type Value,
} from '../../../link/api.ts';

const DYNAMIC = unknown('made up by __getattr__');
/** Outside objects that stand for whatever the program puts behind them. */
const PROXY = /\.current_[a-z_]+$|^(?:flask|quart)\.g$|^(?:unittest\.)?mock\.\w*Mock$/;

/** The object that a function's outermost decorator puts in its place, such as a command or a task. */
function replacementOf(linker: Linker, { options: [first] }: FunctionValue): Value | undefined {
  const term = first?.symbol.decl.decorators?.[0];
  if (!first || term === undefined) return undefined;
  const decorator = linker.evaluate(first.symbol.unit, term);
  if (decorator.kind === 'type') return linker.instantiate(decorator);
  const [only, ...others] = linker.calls.asFunction(decorator)?.options ?? [];
  const made = only && others.length === 0 ? linker.calls.returnOf(only) : undefined;
  return made?.kind === 'instance' && made.symbol.decl.kind === 'type' ? made : undefined;
}

function metaclassOf(linker: Linker, type: Typed<'type'>): Value | undefined {
  for (const ancestor of linker.types.ancestry(type.symbol)) {
    if (ancestor.kind !== 'instance') break;
    const { unit, decl } = ancestor.symbol;
    if (decl.extra?.metaclass !== undefined) return linker.instantiate(linker.evaluate(unit, decl.extra.metaclass));
  }
  return undefined;
}

/** A member of anything but a module. */
export function attributeOf(linker: Linker, of: Value, name: string, from: Unit, usual: Find): Value | undefined {
  if (of.kind === 'external' && PROXY.test(of.key) && !name.startsWith('assert_')) return EXTERNAL_RESULT;
  const found = usual((of.kind === 'function' && replacementOf(linker, of)) || of);
  if (found) return found;
  if (of.kind === 'type') {
    const metaclass = metaclassOf(linker, of);
    const member = metaclass?.kind === 'instance' ? usual(metaclass) : undefined;
    return member && !isGuess(member) ? member : undefined;
  }
  const isDynamic =
    !name.startsWith('__') && linker.members.find(of, '__getattr__', Space.any, from)?.kind === 'function';
  return isDynamic ? DYNAMIC : undefined;
}
