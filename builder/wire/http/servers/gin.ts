import { only, text } from '../../../flow/values.ts';
import { CAPITAL_VERBS, type HttpLibrary, isVerb, routeOn, UPPER_VERBS } from '../model/framework.ts';
import { firstArgument, receiverOf, unchanged } from '../model/routers.ts';

const METHODS = [...UPPER_VERBS, ...CAPITAL_VERBS, 'Any', 'All'];
/** These calls take the HTTP method as their first argument. */
const GENERAL = ['Handle', 'Add', 'Match'];
const GROUPS = { ...unchanged(...METHODS, 'Use', 'RouterGroup', 'Name'), Group: firstArgument, Route: firstArgument };
const ROUTERS = /\.(New|Default|Engine|RouterGroup|IRouter|IRoutes|Echo|Group|App|Router)$/;

/** Gin, Echo and Fiber, which differ in little but where the handler stands. */
export const gin: HttpLibrary = {
  packages: ['github.com/gin-gonic/gin', 'github.com/labstack/echo', 'github.com/gofiber/fiber'],
  roots: /\.(Default|Engine|Echo|App)$|(gin|echo(\/v\d)?)\.New$/,
  names: [...METHODS, ...GENERAL, 'Mount', 'Use'],
  callbacks: ['Route'],
  *use(use) {
    const { origin, name, call } = use;
    const on = ROUTERS.test(origin) && receiverOf(use, GROUPS);
    if (!on) return;
    if (name === 'Mount') return yield { kind: 'mount', on, path: call.arg(0), children: call.arg(1) };
    if (name === 'Use') {
      // Fiber mounts an application as it does middleware.
      const children = only('chain', call.arg(1)).filter((chain) => /\/fiber(\/v\d)?\.(New|App)$/.test(chain.origin));
      if (children.length) yield { kind: 'mount', on, path: call.arg(0), children };
      return;
    }
    const first = GENERAL.includes(name) ? 1 : 0;
    const method = first ? call.arg(0) : isVerb(name) ? text(name) : undefined;
    yield routeOn(on, method, call.arg(first), call.written(origin.includes('/echo') ? first + 1 : -1));
  },
};
