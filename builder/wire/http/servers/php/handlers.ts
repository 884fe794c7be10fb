// Finds the method that a PHP route names: `[Tents::class, 'show']`, `Tents::class`, `'Tents@show'` or `'Tents:show'`.
import type { Flow } from '../../../../flow/flow.ts';
import { type Expr, literals, type Val } from '../../../../flow/values.ts';
import { classNamed, methodOf } from '../../../../languages/php/rules/classes.ts';
import type { Sym, Unit } from '../../../../link/api.ts';

/** The class that a value names. A string is sought in the namespace first, unless it starts with a backslash. */
export function controllerOf({ linker }: Flow, [item, other]: Val, from: Unit, namespace = ''): Sym | undefined {
  if (!item || other) return undefined;
  if (item.kind !== 'text') return item.kind === 'type' ? item.symbol : item.kind === 'object' ? item.type : undefined;
  const within = item.text.startsWith('\\') ? undefined : classNamed(linker, `${namespace}\\${item.text}`, from);
  return within ?? classNamed(linker, item.text, from);
}

/** `around` is what the route's groups give: a namespace for short names, and a class for bare methods. */
export function actionOf(
  flow: Flow,
  expr: Expr | undefined,
  around: { namespace?: string; controller?: Val } = {},
): Expr | Sym | undefined {
  if (!expr) return undefined;
  const { unit } = expr;
  const find = (holder: Val, name: string | undefined): Sym | undefined => {
    const type = controllerOf(flow, holder, unit, around.namespace);
    // A method that the tree does not declare may come from a library's trait, so its class stands for it.
    if (name !== undefined) return methodOf(flow.linker, type, name) ?? type;
    return methodOf(flow.linker, type, '__invoke') ?? methodOf(flow.linker, type, 'handle');
  };
  const term = unit.facts.terms[expr.id];
  const [start, end] = term?.[0] === 'template' ? term[1].map((id) => flow.value({ ...expr, id })) : [];
  if (start?.[0]?.kind === 'type' && end) return find(start, literals(end)[0]?.replace(/^[@:]+/, ''));
  const value = flow.value(expr);
  const [item] = value;
  if (item?.kind === 'list') {
    const [holder = [], name] = item.items.map((each) => flow.value(each));
    return find(holder, name && (literals(name)[0] ?? ''));
  }
  if (item?.kind === 'object' && !item.type) {
    const uses = item.entries.find(({ name }) => name === 'uses');
    return uses?.name === undefined ? undefined : actionOf(flow, uses.value, around);
  }
  if (item?.kind !== 'text') return item?.kind === 'type' || item?.kind === 'object' ? find(value, undefined) : expr;
  const [holder = '', name] = item.text.split(/@|::?/);
  const inGroup =
    name === undefined && around.controller && /^\w+$/.test(holder) ? find(around.controller, holder) : undefined;
  return inGroup ?? find([{ ...item, text: holder }], name);
}
