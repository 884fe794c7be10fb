import { Invocation } from '../../../flow/invocation.ts';
import { EMPTY, type Expr, isAbsent, mapText, only, UNKNOWN, type Val } from '../../../flow/values.ts';
import { type HttpLibrary, routeOn } from '../model/framework.ts';
import { prefixedBy } from '../model/routers.ts';

const PACKAGES = ['@hapi/hapi', 'hapi'];

function handlerIn(call: Invocation, route: Val): Expr | undefined {
  const holders = only('object', [...route, ...call.option(route, 'options', 'config')]);
  const entry = holders.flatMap(({ entries }) => entries).findLast(({ name }) => name === 'handler');
  return entry?.name ? entry.value : undefined;
}

/** A plugin's `server` has no type in JavaScript, so a route is known by its shape: a method, a path and a handler. */
export const hapi: HttpLibrary = {
  packages: PACKAGES,
  *scan(reader) {
    const { flow, base } = reader;
    const isPrefixed = reader
      .usesOutsideTests('register', PACKAGES)
      .some(
        ({ call }) =>
          only('text', call.option(call.option([...flow.flatten(call.arg(0)), ...call.arg(1)], 'routes'), 'prefix'))
            .length,
      );
    for (const site of flow.program.calls((name) => name === 'route')) {
      const receivers = only('chain', reader.callee(site, base.root));
      const isServer = receivers.some(({ origin }) => /^(@hapi\/)?hapi\b/.test(origin));
      if (receivers.length && !isServer) continue;
      const call = new Invocation(flow, base.root, site.unit, site.id);
      for (const route of only('object', flow.flatten(call.arg(0)))) {
        const [path, handler] = [call.option([route], 'path'), handlerIn(call, [route])];
        if (!handler || isAbsent(path)) continue;
        const on = prefixedBy(isPrefixed && !isServer ? UNKNOWN : EMPTY);
        yield routeOn(
          on,
          call.option([route], 'method'),
          mapText(path, (text) => text.replace(/\{\w+\*\}/, '{*}')),
          handler,
          { at: site },
        );
      }
    }
  },
};
