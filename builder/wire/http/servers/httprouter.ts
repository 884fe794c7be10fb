import { text } from '../../../flow/values.ts';
import { type HttpLibrary, isMethod, routeOn, UPPER_METHODS } from '../model/framework.ts';
import { receiverOf } from '../model/routers.ts';

export const httprouter: HttpLibrary = {
  packages: ['github.com/julienschmidt/httprouter'],
  roots: /\.(New|Router)$/,
  names: [...UPPER_METHODS, 'Handle', 'Handler', 'HandlerFunc'],
  *use(use) {
    const { origin, name, call } = use;
    const on = /\.(New|Router)$/.test(origin) && receiverOf(use, {});
    if (on) yield routeOn(on, isMethod(name) ? text(name) : call.arg(0), call.arg(-2), call.written(-1));
  },
};
