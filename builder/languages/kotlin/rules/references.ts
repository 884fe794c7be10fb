// Callable references: `::f`, `Type::f` and `value::f`.
import { type ScopeId, Space } from '../../../facts/facts.ts';
import {
  type Bound,
  combine,
  isGuess,
  type Linker,
  NO_MEMBER,
  OVERLOAD,
  optionsOf,
  receiverType,
  UNDECLARED,
  UNTYPED,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { takesValues } from '../../java/rules/references.ts';
import { extending } from './extensions.ts';
import { levelsOf } from './levels.ts';
import { asValue, functionsIn, isExtension } from './members.ts';
import { implementsExpected } from './platforms.ts';

const SPACES = [Space.method, Space.value, Space.type];

export interface Reference {
  /** What stands before the `::`, or the value `nothing`. */
  holder: Value;
  name: string;
  scope: ScopeId;
  from: Unit;
}

const isUnbound = (holder: Value): boolean =>
  holder.kind === 'type' ? !holder.symbol.decl.extra?.object : holder.kind === 'external' && !holder.instance;

/** What a reference may mean, in the order in which Kotlin tries: members, then each scope's extensions. */
function* meaningsOf(linker: Linker, { holder, name, scope, from }: Reference): Generator<Value[]> {
  const levels = [...levelsOf(linker, from, scope, name, SPACES)];
  const membersOf = (of: Value): Value[] =>
    SPACES.flatMap((space) => optionsOf(linker.members.find(of, name, space, from) ?? NO_MEMBER));
  const alone = (option: Bound): Value => ({ kind: 'function', options: [option] });
  const plain = (found: readonly Value[]): Value[] => [
    ...functionsIn(found).flatMap((option) => (isExtension(option) ? [] : alone(option))),
    ...found.filter((each) => each.kind === 'variable' || each.kind === 'type'),
  ];
  function* extensionsOf(receiver: Value): Generator<Value[]> {
    for (const { found } of levels) yield extending(linker, functionsIn(found), receiver, from).map(alone);
  }
  const imported = (found: readonly Value[]): Value[] =>
    found.filter((each) => each.kind === 'external' && !isGuess(each));

  if (holder.kind === 'nothing') {
    for (const { found, receiver } of levels) {
      yield [...plain(found), ...imported(found)];
      if (receiver) yield* extensionsOf(asValue(receiver));
    }
    return;
  }
  const receiver = linker.instantiate(holder);
  const members = membersOf(receiver);
  yield plain(members);
  yield* extensionsOf(receiver);
  if (holder.kind === 'type') yield plain(membersOf(holder));
  const outer = levels.flatMap(({ found }) => found);
  yield imported(outer);
  // A visible extension may be for a supertype outside the tree, so an outside member is not assumed then.
  if (!functionsIn(outer).some(isExtension)) yield members.filter(({ kind }) => kind === 'external').slice(0, 1);
}

/** The declaration that a reference names. The function type that is `expected` of it chooses among overloads. */
export function referenced(linker: Linker, reference: Reference, expected: Value = UNTYPED): Value {
  const { holder, from } = reference;
  if (holder.kind === 'unknown') return holder;
  const wanted = linker.calls.asFunction(expected)?.options[0];
  const receiver = wanted && receiverType(linker, wanted);
  const given = wanted && [
    ...(receiver ? [receiver] : []),
    ...wanted.symbol.params.map((param) => linker.overloads.typeOf(param, wanted)),
  ];
  const fits = (meaning: Value): boolean => {
    if (!given) return true;
    const [option] = functionsIn([meaning]);
    const passed = isUnbound(holder) && !option?.symbol.decl.static ? given.slice(1) : given;
    return option ? takesValues(linker, option, passed, from) : meaning.kind !== 'variable' || passed.length === 0;
  };
  const levels = [...meaningsOf(linker, reference)].filter((meanings) => meanings.length);
  const fitting =
    levels.map((meanings) => meanings.filter(fits)).find((meanings) => meanings.length) ?? levels[0] ?? [];
  // An override stands for what it overrides.
  const overrides = (nearer: Bound, option: Bound): boolean =>
    nearer.symbol.parent !== option.symbol.parent &&
    !!nearer.symbol.decl.extra?.overrides &&
    linker.overloads.hides(nearer, option);
  const options = functionsIn(fitting)
    .filter((option, _, all) => !all.some(({ symbol }) => implementsExpected(symbol, option.symbol)))
    .filter((option, i, all) => !all.slice(0, i).some((nearer) => overrides(nearer, option)));
  const others = fitting.filter(({ kind }) => kind !== 'function');
  if (options.length) return others.length ? OVERLOAD : { kind: 'function', options };
  return combine(others) ?? UNDECLARED;
}

/** A reference as a value. That of a property is a function that gives what the property holds. */
export function callableOf(linker: Linker, reference: Reference): Value {
  const found = referenced(linker, reference);
  if (found.kind === 'variable') return { kind: 'function', options: [found] };
  return found.kind === 'function' || (found.kind === 'type' && asValue(found) === found) ? found : UNTYPED;
}
