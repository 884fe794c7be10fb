import { text } from '../../../flow/values.ts';
import { handlerOf } from '../../reading/handlers.ts';
import { type HttpLibrary, isMethod, METHODS, routeOn } from '../model/framework.ts';
import { receiverOf, routerOf, unchanged } from '../model/routers.ts';
import { methodsOf } from './lineage.ts';

const DEFINITIONS = [...METHODS, 'route', 'view'];
const ADDERS = DEFINITIONS.map((name) => `add_${name}`);

/** Routes are added to an application's router, or defined apart and then added with `add_routes`. */
export const aiohttp: HttpLibrary = {
  packages: ['aiohttp'],
  roots: /\.Application$/,
  names: [...DEFINITIONS, ...ADDERS, 'add_routes', 'add_subapp'],
  *use(use, reader) {
    const { origin, name, call, before } = use;
    const made = /^aiohttp\.web\.(\w+)$/.exec(origin)?.[1] ?? '';
    const isApart = before.length === 0 && DEFINITIONS.includes(made);
    const on = isApart
      ? routerOf(use)
      : /^(Application|RouteTableDef|UrlDispatcher)$/.test(made) && receiverOf(use, unchanged('router'));
    if (!on) return;
    if (name === 'add_routes') return yield { kind: 'mount', on, children: call.arg(0) };
    if (name === 'add_subapp') return yield { kind: 'mount', on, path: call.arg(0), children: call.arg(1) };
    // An application is also a dictionary, with a `get` of its own.
    if (!isApart && made !== 'RouteTableDef' && !ADDERS.includes(name)) return;
    const kind = name.replace('add_', '');
    const first = kind === 'route' ? 1 : 0;
    const [path, written] = [call.arg(first, 'path'), call.written(first + 1, 'handler')];
    const handler = written ? handlerOf(reader.flow, written) : reader.decoratedBy(call);
    if (handler?.decl.kind === 'type' && !isMethod(kind)) {
      for (const member of methodsOf(reader, handler))
        if (isMethod(member.decl.name)) yield routeOn(on, text(member.decl.name), path, member);
    } else
      yield routeOn(
        on,
        first ? call.arg(0, 'method') : isMethod(kind) ? text(kind) : undefined,
        path,
        handler ?? written,
      );
  },
};
