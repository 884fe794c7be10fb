import { EMPTY, either, isAbsent, text } from '../../../flow/values.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { type Finding, isMethod, routeOn } from '../model/framework.ts';
import { routerOfFunction } from '../model/routers.ts';

/** The routes of Rust's `#[get("/…")]` and `#[route("/…", method = "GET")]`. Each function is a router, to be mounted. */
export function* attributeRoutes(reader: Reader, packages: readonly string[]): Iterable<Finding> {
  for (const handler of reader.annotated()) {
    for (const { name, call } of reader.annotations(handler, packages)) {
      if (!isMethod(name) && name !== 'route') continue;
      const listed = call.keywords.entries.flatMap((entry) =>
        entry.name === 'method' ? [reader.flow.value(entry.value)] : [],
      );
      const path = isAbsent(call.arg(undefined, 'uri')) ? call.arg(0) : call.arg(undefined, 'uri');
      const method = isMethod(name) ? text(name) : either(listed);
      const on = routerOfFunction(handler, `${packages[0]}.route`);
      yield routeOn(on, method, isAbsent(path) ? EMPTY : path, handler, { at: declaredAt(handler) });
    }
  }
}
