import type { Endpoint } from '../../../src/format/endpoint.ts';
import type { Flow } from '../../flow/flow.ts';
import type { Linked, Unit } from '../../link/api.ts';
import { routePaths } from '../http/model/paths.ts';
import type { Held } from '../reading/protocol.ts';
import { Handlers } from './handlers.ts';
import type { CloudFunction } from './model.ts';

/** The events of cloud functions, as endpoints of their handlers. A handler that is not found is a problem of the digest. */
export function eventsOf(functions: readonly CloudFunction[], linked: Linked, flowOf: (unit: Unit) => Flow): Held[] {
  const units = functions.length ? linked.linkers.flatMap(({ units }) => units.filter(({ library }) => !library)) : [];
  const handlers = new Handlers(units, flowOf);
  return functions.flatMap((fn) => {
    if (fn.events.length === 0) return [];
    const handler = handlers.of(fn);
    if (!handler) {
      linked.problems.push({
        path: fn.file,
        reason: `the handler of ${fn.name} was not found, so its events are not listed`,
      });
      return [];
    }
    const place = {
      side: 'serves',
      file: handler.unit.path,
      line: handler.decl.line ?? handler.node.decl.line ?? 1,
      test: false,
    } as const;
    return fn.events
      .flatMap((event): Endpoint[] =>
        event.protocol
          ? [{ ...event, ...place }]
          : routePaths(event.path.replace(/\{\w+\+\}/, '{*}')).map((route) => ({ ...event, ...route, ...place })),
      )
      .map((endpoint): Held => [handler, endpoint]);
  });
}
