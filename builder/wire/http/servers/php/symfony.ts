// Symfony's routes: attributes, annotations (which the front end gives as attributes), YAML files and `$routes->add`.
import type { Invocation } from '../../../../flow/invocation.ts';
import { concat, EMPTY, isAbsent, literals, mapText, only, text, type Val } from '../../../../flow/values.ts';
import { classesIn, classNamed, classOf, methodOf, outsideBase } from '../../../../languages/php/rules/classes.ts';
import { instanceOf, type Sym } from '../../../../link/api.ts';
import { declaredAt, type Reader } from '../../../reading/reader.ts';
import { type HttpLibrary, isMethod, type Route, routeOn } from '../../model/framework.ts';
import { prefixedBy } from '../../model/routers.ts';
import { actionOf } from './handlers.ts';
import { type RouteFiles, readRouteFiles, type Stated, takesSlashes } from './symfony-files.ts';

const PACKAGES = ['Symfony.Component.Routing', 'Sensio.Bundle.FrameworkExtraBundle', 'FOS.RestBundle'];
/** `{id}`, with a mapping, a pattern and a default, as in `{id:post<\d+>?1}`. */
const PARAMETER = /\{!?(\w+)(?::[\w.]+)?(?:<(.*?)>)?(\?[^}]*)?\}/g;

type Marked = Stated & { path: Val };

/** Only the parameters at the end of a path may be left out, and one after a dot takes its dot with it. */
function pathOf(path: Val, { optional, rest }: Stated): Val {
  const marked = mapText(path, (written) =>
    written.replace(PARAMETER, (_, name, pattern = '', fallback) => {
      if (rest.includes(name) || takesSlashes(pattern)) return '{*}';
      return fallback || optional.includes(name) ? `{${name}?}` : `{${name}}`;
    }),
  );
  return [...marked, ...mapText(marked, (written) => written.replace(/\.\{\w+\?\}$/, ''))];
}

function marksOn(reader: Reader, symbol: Sym): Marked[] {
  const { flow } = reader;
  const annotations = reader.annotations(symbol, PACKAGES);
  const entriesOf = (value: Val): [string, Val][] =>
    only('object', value).flatMap(({ entries }) =>
      entries.flatMap((entry): [string, Val][] =>
        entry.name === undefined ? [] : [[entry.name, flow.value(entry.value)]],
      ),
    );
  const listed = (call: Invocation | undefined, position?: number): string[] => {
    const given = flow.flatten(call?.arg(position, 'methods') ?? []);
    return [...literals(given), ...only('chain', given).map(({ origin }) => origin.replace(/.*[._]/, ''))];
  };
  const apart = listed(annotations.find(({ name }) => name === 'Method')?.call, 0);
  return annotations
    .filter(({ name }) => name === 'Route' || isMethod(name))
    .map(({ name, call }) => {
      const written = call.arg(0, 'path', 'value');
      const localised = entriesOf(written).flatMap(([, path]) => path);
      const patterns = entriesOf(call.arg(2, 'requirements'));
      return {
        path: isAbsent(written) ? EMPTY : localised.length ? localised : written,
        methods: isMethod(name) ? [name] : [...listed(call), ...apart],
        optional: entriesOf(call.arg(4, 'defaults')).map(([key]) => key),
        rest: patterns.flatMap(([key, pattern]) => (literals(pattern).some(takesSlashes) ? key : [])),
      };
    });
}

function* markedRoutes(reader: Reader, { imports }: RouteFiles): Iterable<Route> {
  const { linker } = reader.flow;
  for (const type of classesIn(reader.units)) {
    if (/\babstract\b/.test(type.decl.signature ?? '')) continue;
    const methods = linker.types
      .ancestry(type)
      .flatMap((base) => classOf(base)?.members ?? [])
      .filter((each) => each.decl.decorators && methodOf(linker, type, each.decl.name) === each);
    const outer = type.decl.decorators ? marksOn(reader, type) : [];
    const own = methods.flatMap((handler) => marksOn(reader, handler).map((mark) => ({ handler, mark })));
    const invoked = own.length ? undefined : methodOf(linker, type, '__invoke');
    // Of the imports that cover a class, the last one's routes replace the others', which have the same names.
    const prefixes = imports.findLast(({ under }) => type.unit.path.startsWith(under))?.prefixes ?? [''];
    const on = prefixedBy(undefined, prefixes.flatMap(text));
    const around = invoked ? undefined : outer[0];
    for (const { handler, mark } of invoked ? outer.map((mark) => ({ handler: invoked, mark })) : own) {
      const defaults = handler.params.flatMap(({ decl }) => (decl.optional ? decl.name : []));
      const stated = {
        methods: [...(around?.methods ?? []), ...mark.methods],
        optional: [...(around?.optional ?? []), ...mark.optional, ...defaults],
        rest: [...(around?.rest ?? []), ...mark.rest],
      };
      const path = pathOf(concat(around?.path ?? EMPTY, mark.path), stated);
      yield routeOn(on, stated.methods.flatMap(text), path, handler, { at: declaredAt(handler) });
    }
  }
}

/** A YAML file is no declaration, so its route lies at its action, or at the kernel if the action is a library's. */
function* listedRoutes({ flow: { linker }, units }: Reader, { routes }: RouteFiles): Iterable<Route> {
  const kernels = classesIn(routes.length ? units : []).filter((type) =>
    outsideBase(linker, instanceOf(type), /^Symfony\.Component\.HttpKernel\.Kernel$/),
  );
  for (const route of routes) {
    const from = units.find(({ path }) => path.startsWith(route.root));
    const [name = '', action = '__invoke'] = route.controller?.split(/::?/) ?? [];
    const handler = from && methodOf(linker, classNamed(linker, name, from), action);
    const holder = handler ?? kernels.find(({ unit }) => unit.path.startsWith(route.root));
    const [method, path] = [route.methods.flatMap(text), pathOf(text(route.path), route)];
    if (holder) yield { kind: 'route', method, path, handler, at: declaredAt(holder) };
  }
}

export const symfony: HttpLibrary = {
  packages: [...PACKAGES, 'symfony/framework-bundle', 'symfony/symfony'],
  names: ['add'],
  *use({ origin, name, call, before }, reader) {
    if (!origin.endsWith('.RoutingConfigurator') || name !== 'add' || before.some((step) => step.name === 'collection'))
      return;
    const after = reader.after(call);
    const next = after.findIndex((step) => step.name === 'add');
    const setting = (wanted: string): Invocation | undefined =>
      after.slice(0, next < 0 ? undefined : next).find((step) => step.name === wanted)?.call;
    const path = pathOf(call.arg(1, 'path'), { methods: [], optional: [], rest: [] });
    const handler = actionOf(reader.flow, setting('controller')?.written(0));
    yield { kind: 'route', method: setting('methods')?.arg(0), path, handler };
  },
  *scan(reader) {
    const files = readRouteFiles(reader.tree);
    yield* markedRoutes(reader, files);
    yield* listedRoutes(reader, files);
  },
};
