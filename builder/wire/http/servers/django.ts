import { functionAround } from '../../../flow/env.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { calleeName } from '../../../flow/program.ts';
import { type Expr, each, holeOf, literals, only, text, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { joinPaths } from '../../libraries/join.ts';
import { handlerOf } from '../../reading/handlers.ts';
import type { Reader } from '../../reading/reader.ts';
import { type Finding, type HttpLibrary, pathNamed, type Router, routeOn } from '../model/framework.ts';
import { alternativesOf, fromRegex } from '../model/paths.ts';
import { madeBy, receiverOf, routerOf, under } from '../model/routers.ts';
import { methodsOf, outsideBases } from './lineage.ts';

/** A view set's actions: the method, whether it is about one item, and the bases that bring it. */
const ACTIONS: readonly [name: string, method: string, detail: boolean, bases: RegExp][] = [
  ['list', 'GET', false, /^(ListModelMixin|(ReadOnly)?ModelViewSet)$/],
  ['create', 'POST', false, /^(CreateModelMixin|ModelViewSet)$/],
  ['retrieve', 'GET', true, /^(RetrieveModelMixin|(ReadOnly)?ModelViewSet)$/],
  ['update', 'PUT', true, /^(UpdateModelMixin|ModelViewSet)$/],
  ['partial_update', 'PATCH', true, /^(UpdateModelMixin|ModelViewSet)$/],
  ['destroy', 'DELETE', true, /^(DestroyModelMixin|ModelViewSet)$/],
];

const asRoute = (pattern: Val): Val =>
  each(pattern, (item) => {
    if (item.kind !== 'text') return [item];
    const options = item.holes.length ? [item.text] : alternativesOf(item.text);
    return options.map((option) => ({ ...item, text: fromRegex(option) }));
  });

/** The patterns that `include` is given: a list, a pair with one, a module, or a module's dotted name. */
function included(call: Invocation, reader: Reader): Val {
  const { flow } = reader;
  return each(call.arg(0), (item) => {
    const [first] =
      item.kind === 'list' && item.items.length === 2 ? flow.value(item.items[0] as (typeof item.items)[0]) : [];
    const target = first && (first.kind !== 'chain' || first.steps.at(-1)?.name === 'urls') ? first : item;
    const module = target.kind === 'text' ? call.unit.semantics.module(target.text, call.unit) : target;
    return module.kind === 'module'
      ? flow.members.of([module], 'urlpatterns')
      : [target.kind === 'text' ? (target.holes[0] ?? target) : target];
  });
}

const isDetail = (action: Invocation): boolean => only('literal', action.arg(1, 'detail'))[0]?.text === 'true';

function* viewSetRoutes(reader: Reader, on: Router, type: Sym, basename?: string): Iterable<Finding> {
  const [methods, bases] = [methodsOf(reader, type), outsideBases(reader, type)];
  const { flow, base } = reader;
  const allowed = literals(
    flow.flatten(flow.members.of([flow.members.instance(type, base.root)], 'http_method_names')),
  );
  const isAllowed = (method: string): boolean => allowed.length === 0 || allowed.includes(method.toLowerCase());
  const nameOf = (action: string): string | undefined => basename && `${basename}-${action}`;
  const pathOf = (detail: boolean): Val => text(detail ? '{}' : '');
  for (const [name, method, detail, from] of ACTIONS) {
    const handler =
      methods.find(({ decl }) => decl.name === name) ?? (bases.some((each) => from.test(each)) ? type : undefined);
    if (handler && isAllowed(method))
      yield routeOn(on, text(method), pathOf(detail), handler, { name: nameOf(detail ? 'detail' : 'list') });
  }
  for (const handler of methods) {
    const call = reader.annotations(handler, ['rest_framework']).find(({ name }) => name === 'action')?.call;
    if (!call) continue;
    const [listed, named] = [only('list', call.arg(0, 'methods')), only('text', call.arg(undefined, 'url_path'))];
    const path = joinPaths(pathOf(isDetail(call)), named.length ? asRoute(named) : text(handler.decl.name));
    const name = nameOf(literals(call.arg(undefined, 'url_name'))[0] ?? handler.decl.name.replaceAll('_', '-'));
    const stated = listed.length ? flow.flatten(listed) : text('GET');
    const method = stated.filter((item) => item.kind !== 'text' || isAllowed(item.text));
    if (method.length) yield routeOn(on, method, path, handler, { name });
  }
}

/** The methods and handlers that `Orders.as_view({"get": "list"})` binds. An inherited action belongs to the class. */
function boundActions(reader: Reader, view: Expr | undefined): { method: Val; handler: Sym }[] {
  if (!view || calleeName(view.unit, view.id) !== 'as_view') return [];
  const { flow } = reader;
  const [actions] = only('object', new Invocation(flow, view.env, view.unit, view.id).arg(0, 'actions'));
  const type = actions && handlerOf(flow, view);
  if (!actions || type?.decl.kind !== 'type') return [];
  return actions.entries.flatMap((entry) => {
    if (entry.name === undefined) return [];
    const [action] = literals(flow.value(entry.value));
    const handler = methodsOf(reader, type).find(({ decl }) => decl.name === action) ?? type;
    return { method: text(entry.name), handler };
  });
}

/** `reverse('shop:order')` gives the path of the route of that name. */
function reversed(call: Invocation): Val {
  return each(call.arg(0, 'viewname'), (item) => {
    const [name] = literals([item]);
    return name === undefined ? [holeOf(item)] : text(pathNamed(name.slice(name.lastIndexOf(':') + 1)));
  });
}

/** Each `path(…)` is a router of its own, which an `include` of its list mounts. */
export const django: HttpLibrary = {
  packages: ['django', 'rest_framework', 'rest_framework_nested'],
  parts: /Router$/,
  functions: [[/^(django\.urls|rest_framework\.reverse)\.reverse(_lazy)?$/, reversed]],
  names: ['path', 're_path', 'url', 'register'],
  *use(use, reader) {
    const { origin, name, call } = use;
    if (name === 'register' && /Router$/.test(origin)) {
      const router = receiverOf(use, {});
      if (!router) return;
      const parent = /\.Nested\w*Router$/.test(origin)
        ? under(router, joinPaths(madeBy(use).arg(1), text('{}')))
        : router;
      const on = under(parent, asRoute(call.arg(0, 'prefix')));
      for (const { symbol } of only('type', call.arg(1, 'viewset')))
        yield* viewSetRoutes(reader, on, symbol, literals(call.arg(2, 'basename'))[0]);
    }
    if (!/^django\.(conf\.)?urls\.(conf\.)?(path|re_path|url)$/.test(origin) || use.before.length) return;
    // The patterns that a method builds, such as an admin site's `get_urls`, lie wherever its object is included.
    const inMethod = call.owner && functionAround(call.owner)?.parent?.decl.kind === 'type';
    const on: Router = { ...routerOf(use), ...(inMethod && { pending: { kind: 'hole' } }) };
    const path = name === 'path' ? call.arg(0, 'route') : asRoute(call.arg(0, 'route'));
    const view = call.arg(1, 'view');
    const includes = only('chain', view).filter((chain) => chain.origin.endsWith('.include'));
    const lists = view.filter(
      (item) =>
        item.kind === 'list' || (item.kind === 'chain' && /(^|\.)urls$/.test(item.steps.at(-1)?.name ?? item.origin)),
    );
    for (const include of includes) yield { kind: 'mount', on, path, children: included(madeBy(include), reader) };
    if (lists.length) yield { kind: 'mount', on, path, children: lists };
    if (includes.length || lists.length) return;
    const handler = call.written(1, 'view');
    const actions = boundActions(reader, handler);
    for (const action of actions.length ? actions : [{ handler }])
      yield { kind: 'route', on, path, ...action, name: literals(call.arg(3, 'name'))[0] };
  },
};
