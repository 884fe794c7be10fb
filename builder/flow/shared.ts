// A framework hands a handler the application's state, so no caller shows which object it is:
//
//     async fn health(state: Data<AppState>) { state.client.get(&state.settings.url) }
//
// Its type still says which field is read, and a program has one client and one setting in such a field.
import type { Flow } from './flow.ts';
import type { Expr, Item, Val } from './values.ts';

/** Gives `found`, unless it says nothing and no caller could: then the client or the setting that the field is ever given. */
export function orShared({ unit, id, env }: Expr, found: Val, flow: Flow): Val {
  const { program, members, libraries } = flow;
  // A library's wrapper, such as `Data<T>`, is known by its type alone and passes its content's fields on.
  const unknown = found.map((item) => (item.kind === 'chain' && !item.steps.at(-1)?.call && item.declared) || item);
  const isBlank = (item: Item): boolean => item.kind === 'hole' && !item.variable && item.open?.kind !== 'loop';
  const field = unknown.every(isBlank) ? flow.linker.denote(unit, id) : undefined;
  if (field?.kind !== 'variable') return found;
  const { parent, decl } = field.symbol;
  if (parent?.decl.kind !== 'type' || !parent.decl.name || parent.unit.library) return found;
  const waitsOnCaller = (item: Item): boolean =>
    item.kind === 'hole' &&
    item.open?.kind === 'parameter' &&
    program.callersOf(item.open.fn).some(({ owner }) => !program.isTest(owner));
  if (unknown.some(waitsOnCaller)) return found;
  // Plain data in a field differs from one object to the next.
  const isShared = (item: Item): boolean =>
    item.kind === 'chain'
      ? libraries.isWanted(item.origin)
      : (item.kind === 'text' ? item.holes : [item]).some((hole) => hole.kind === 'hole' && hole.variable);
  const [only, other] = members.of([members.instance(parent, env)], decl.name).filter(isShared);
  return only && !other ? [only] : found;
}
