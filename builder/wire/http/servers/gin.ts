import { only, text } from '../../../flow/values.ts';
import { CAPITAL_METHODS, type HttpLibrary, isMethod, routeOn, UPPER_METHODS } from '../model/framework.ts';
import { firstArgument, receiverOf, unchanged } from '../model/routers.ts';

const ROUTES = [...UPPER_METHODS, ...CAPITAL_METHODS, 'Any', 'All'];
/** These calls take the HTTP method as their first argument. */
const GENERAL = ['Handle', 'Add', 'Match'];
const GROUPS = { ...unchanged(...ROUTES, 'Use', 'RouterGroup', 'Name'), Group: firstArgument, Route: firstArgument };
const ROUTERS = /\.(New|Default|Engine|RouterGroup|IRouter|IRoutes|Echo|Group|App|Router)$/;

/** Gin, Echo and Fiber, which differ in little but where the handler stands. */
export const gin: HttpLibrary = {
  packages: ['github.com/gin-gonic/gin', 'github.com/labstack/echo', 'github.com/gofiber/fiber'],
  roots: /\.(Default|Engine|Echo|App)$|(gin|echo(\/v\d)?)\.New$/,
  names: [...ROUTES, ...GENERAL, 'Mount', 'Use'],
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
    const method = first ? call.arg(0) : isMethod(name) ? text(name) : undefined;
    yield routeOn(on, method, call.arg(first), call.written(origin.includes('/echo') ? first + 1 : -1));
  },
};
