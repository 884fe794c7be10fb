import { text } from '../../../flow/values.ts';
import { CAPITAL_METHODS, type HttpLibrary, isMethod, routeOn } from '../model/framework.ts';
import { firstArgument, receiverOf, unchanged } from '../model/routers.ts';
import { mounted, routersIn } from './net-http.ts';

export const chi: HttpLibrary = {
  packages: ['github.com/go-chi/chi'],
  names: [...CAPITAL_METHODS, 'Handle', 'HandleFunc', 'Method', 'MethodFunc', 'Mount'],
  callbacks: ['Route', 'Group'],
  *use(use) {
    const { origin, name, call } = use;
    const on =
      /\.(NewRouter|NewMux|Router|Mux)$/.test(origin) &&
      receiverOf(use, { ...unchanged('With', 'Group'), Route: firstArgument });
    if (!on) return;
    if (name === 'Mount') return yield { kind: 'mount', on, path: call.arg(0), children: mounted(call.arg(1)) };
    const children = routersIn(call.arg(-1));
    if (children.length) return yield { kind: 'mount', on, children };
    const first = name.startsWith('Method') ? 1 : 0;
    yield routeOn(on, first ? call.arg(0) : isMethod(name) ? text(name) : undefined, call.arg(first), call.written(-1));
  },
};
