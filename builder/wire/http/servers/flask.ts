import { isAbsent, only, text, type Val } from '../../../flow/values.ts';
import { handlerOf } from '../../reading/handlers.ts';
import type { Use } from '../../reading/protocol.ts';
import { type HttpLibrary, isMethod, METHODS, routeOn } from '../model/framework.ts';
import { madeBy, receiverOf, routerOf } from '../model/routers.ts';
import { methodsOf } from './lineage.ts';

const REGISTRARS = ['add_url_rule', 'add_resource', 'register_blueprint', 'add_namespace', 'init_app'];
const ROUTERS = /\.(Flask|Quart|APIFlask|(API)?Blueprint|Api|Namespace)$/;

function ownPrefix(use: Use): Val {
  const made = madeBy(use);
  return use.origin.endsWith('.Namespace') && isAbsent(made.arg(undefined, 'path'))
    ? made.arg(0, 'name')
    : made.arg(undefined, 'url_prefix', 'prefix', 'path');
}

/** Flask with its RESTful and RESTX extensions. A prefix at registration replaces the blueprint's own. */
export const flask: HttpLibrary = {
  packages: ['flask', 'quart', 'apiflask', 'flask_restful', 'flask_restx', 'flask_smorest'],
  parts: /\.((API)?Blueprint|Namespace)$/,
  roots: /\.(Flask|Quart|APIFlask|Api)$/,
  names: [...METHODS, 'route', ...REGISTRARS, 'Api'],
  *use(use, reader) {
    const { origin, name, call, before } = use;
    if (!ROUTERS.test(origin)) return;
    if (name === 'Api' || name === 'init_app') {
      for (const parent of only('chain', call.arg(0, 'app'))) {
        const own = parent.steps[0]?.call?.arg(undefined, 'url_prefix');
        yield { kind: 'mount', on: routerOf(parent, own), children: [use] };
      }
      return;
    }
    if (before[1]?.name === 'test_client') return;
    const on = receiverOf(use, {}, ownPrefix(use));
    if (!on) return;
    if (name === 'register_blueprint' || name === 'add_namespace') {
      const path = call.arg(name === 'add_namespace' ? 1 : undefined, 'url_prefix', 'path');
      return yield { kind: 'mount', on, path, replaces: !isAbsent(path), children: call.arg(0) };
    }
    const written = name === 'add_resource' ? call.written(0) : call.written(2, 'view_func');
    const handler = reader.decoratedBy(call) ?? (written && handlerOf(reader.flow, written));
    const path: Val =
      name === 'add_resource' ? [{ kind: 'list', items: call.positional.slice(1) }] : call.arg(0, 'rule');
    const methods = call.arg(undefined, 'methods');
    if (handler?.decl.kind === 'type' && isAbsent(methods)) {
      for (const member of methodsOf(reader, handler))
        if (METHODS.some((each) => each === member.decl.name)) yield routeOn(on, text(member.decl.name), path, member);
      return;
    }
    const method = isMethod(name) ? text(name) : isAbsent(methods) ? text('GET') : methods;
    yield routeOn(on, method, path, handler ?? written);
  },
};
