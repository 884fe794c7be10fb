// Clients from openapi-generator, swagger-codegen, oapi-codegen and NSwag have one function for each operation. It states the
// path and the method under names that the generator fixes, and hands them to a sender that cannot be followed.
import { groupBy } from '../../../../src/common/collections.ts';
import { ANY_METHOD } from '../../../../src/format/endpoint.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { methodCallAt } from '../../../flow/program.ts';
import { asText, type Expr, literals, only, slice, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { appendUrl } from '../../libraries/join.ts';
import type { Located } from '../../reading/protocol.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { type Request, requestTo } from '../model/framework.ts';
import { methodOf } from '../model/urls.ts';
import { receiverName } from './unread.ts';

const PATHS = new Set(['localVarPath', 'operationPath', 'url_', 'urlPath']);
const METHODS = new Set(['localVarHTTPMethod', 'localVarHttpMethod', 'localVarRequestOptions', 'options_']);
const SENDERS = new Set(['invokeAPI', 'call_api', 'param_serialize']);

const pathsIn = (value: Val): Val =>
  only('text', value).flatMap((each) => (/^\0*\//.test(each.text) ? slice(each, each.text.indexOf('/')) : []));
const methodsIn = (values: readonly Val[]): string[] =>
  values.flatMap((value) => literals(value.map(asText)).map(methodOf)).filter((method) => method !== ANY_METHOD);

/** A path before its placeholders are replaced. */
function template(expr: Expr): Expr {
  const call = methodCallAt(expr.unit, expr.id);
  return call?.name.startsWith('replace') ? template({ ...expr, id: call.receiver }) : expr;
}

/** The methods that a function's variables hold, or that it passes on. */
function methodsOf({ flow, base }: Reader, fn: Sym, locals: readonly Sym[]): string[] {
  const { unit } = fn;
  const env = base.root;
  const withMethod = (value: Val): Val[] => [
    value,
    ...only('object', value).flatMap(({ entries }) =>
      entries.flatMap((each) => (each.name === 'method' ? [flow.value(each.value)] : [])),
    ),
  ];
  const held = locals
    .filter(({ decl }) => METHODS.has(decl.name))
    .flatMap(({ decl }) => withMethod(flow.value({ unit, id: decl.value ?? -1, env })));
  const calls = unit.facts.sites.filter(([kind, , owner]) => kind === 'CALLS' && owner === fn.id);
  const passed = (): Val[] =>
    calls.flatMap(([, id]) =>
      new Invocation(flow, env, unit, id).positional.flatMap((each) => withMethod(flow.value(each))),
    );
  return methodsIn(held).length ? methodsIn(held) : methodsIn(passed());
}

/** The request of each operation, at its function. */
export function* generatedOperations(reader: Reader): Iterable<Located<Request>> {
  const { flow, base } = reader;
  const env = base.root;
  const locals = reader.declarations(({ kind, name }) => kind === 'variable' && (PATHS.has(name) || METHODS.has(name)));
  for (const [fn, own] of groupBy(locals, ({ parent }) => parent)) {
    const variable = own.find(({ decl }) => PATHS.has(decl.name));
    const [first] = variable ? flow.program.assignmentsOf(variable) : [];
    if (!fn || !first) continue;
    // People also name a variable `urlPath`, so it counts only in the generator's own files.
    if (variable?.decl.name === 'urlPath' && !reader.tree.text(fn.unit.path)?.includes('openapi-generator')) continue;
    flow.begin(base);
    const [stated] = pathsIn(flow.value(template({ unit: first.unit, id: first.value, env })));
    const [method] = stated ? methodsOf(reader, fn, own) : [];
    let owner = fn;
    while (!owner.decl.label && owner.parent) owner = owner.parent;
    if (stated && method) yield { ...requestTo(text(method), appendUrl(UNKNOWN, [stated])), at: declaredAt(owner) };
  }
  // The C# generator calls `Client.Get<Pet>(path, localVarRequestOptions)`.
  for (const at of flow.program.calls((name = '') => /^(Get|Post|Put|Patch|Delete)(Async)?$/.test(name))) {
    const { name = '', args = [] } = methodCallAt(at.unit, at.id) ?? {};
    if (receiverName(at.unit, args[1] ?? -1) !== 'localVarRequestOptions') continue;
    flow.begin(base);
    const path = pathsIn(new Invocation(flow, env, at.unit, at.id).arg(0));
    if (path.length) yield { ...requestTo(text(name.replace('Async', '')), appendUrl(UNKNOWN, path)), at };
  }
  const withPath = new Set(locals.flatMap(({ decl, parent }) => (PATHS.has(decl.name) ? [parent] : [])));
  for (const at of flow.program.calls((name = '') => SENDERS.has(name))) {
    if (withPath.has(at.owner)) continue;
    flow.begin(base);
    const call = new Invocation(flow, env, at.unit, at.id);
    const [path, [method]] = [pathsIn(call.arg(0, 'resource_path')), methodsIn([call.arg(1, 'method')])];
    if (path.length && method) yield { ...requestTo(text(method), appendUrl(UNKNOWN, path)), at };
  }
}
