import type { Invocation } from '../../../flow/invocation.ts';
import { isAbsent, only, text, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { type HttpLibrary, METHODS, requestTo, routeOn } from '../model/framework.ts';
import { type Groups, prefixedBy, receiverOf, unchanged } from '../model/routers.ts';
import { methodNamed } from './express.ts';
import { AUTOLOAD, autoloaded } from './fastify-autoload.ts';

const ROUTE_CALLS = [...METHODS, 'all'];

const isEncapsulated = (wrapper: Invocation): boolean =>
  only('literal', wrapper.option(wrapper.arg(1), 'encapsulate')).some(({ text }) => text === 'true');

const marked = (call: Invocation): Val =>
  call.arg(0).map((item) => (item.kind === 'function' ? { ...item, markedBy: call } : item));

/** A plugin that `fastify-plugin` wraps runs on the instance that registers it, with no prefix of its own. */
const isUnscoped = (call: Invocation): boolean =>
  call
    .arg(0)
    .flatMap((item) => (item.kind === 'module' ? call.flow.members.of([item], 'default') : item))
    .some((item) => item.kind === 'function' && item.markedBy && !isEncapsulated(item.markedBy));

const GROUPS: Groups = {
  ...unchanged(...ROUTE_CALLS, 'route', 'withTypeProvider', 'addHook', 'decorate', 'setErrorHandler', 'after'),
  register: (call, given) => (given && !isUnscoped(call) ? call.option(call.arg(1), 'prefix') : undefined),
};

export const fastify: HttpLibrary = {
  packages: ['fastify', ...AUTOLOAD],
  roots: /^fastify(\.fastify)?$/,
  names: [...ROUTE_CALLS, 'route', 'inject'],
  functions: [[/^fastify-plugin(\.fastifyPlugin)?$/, marked]],
  callbacks: ['register'],
  handed: (flow) =>
    autoloaded(flow).flatMap(({ plugin }) => plugin.options.map(({ whole }): [Sym, string] => [whole, 'fastify'])),
  *scan(reader) {
    const { root } = reader.base;
    for (const { plugin, prefix, at } of autoloaded(reader.flow)) {
      const [callee] = only('chain', reader.callee(at, root));
      const on = (callee && receiverOf(reader.useOf(callee, at, root), GROUPS)) ?? prefixedBy(undefined);
      const path = plugin.markedBy && !isEncapsulated(plugin.markedBy) ? undefined : prefix;
      yield { kind: 'mount', on, path, children: [plugin], at };
    }
  },
  *use(use) {
    const { origin, name, call } = use;
    const on = /^fastify(\.(fastify|FastifyInstance))?$/.test(origin) && receiverOf(use, GROUPS);
    if (!on) return;
    const options = call.arg(name === 'route' || name === 'inject' ? 0 : -1);
    const [method, url] = [call.option(options, 'method'), call.option(options, 'url', 'path')];
    const entry = only('object', options)[0]?.entries.find((each) => each.name === 'handler');
    const handler = entry?.name ? entry.value : call.written(-1);
    if (name === 'route') yield routeOn(on, method, url, handler);
    if (ROUTE_CALLS.includes(name)) yield routeOn(on, methodNamed(name), call.arg(0), handler);
    if (name !== 'inject' || isAbsent(options)) return;
    const written = only('text', options);
    yield requestTo(written.length || isAbsent(method) ? text('GET') : method, written.length ? written : url, {
      inProcess: true,
    });
  },
};
