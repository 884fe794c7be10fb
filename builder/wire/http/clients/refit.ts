import { either, isAbsent, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { joinPaths } from '../../libraries/join.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { CAPITAL_METHODS, type HttpLibrary, isMethod, requestTo } from '../model/framework.ts';
import { registeredBases } from './dotnet-factory.ts';

const PACKAGES = ['Refit', 'RestEase'];
/** Below several `using` lines, an attribute is known by its bare name. */
const ATTRIBUTES = [
  ...PACKAGES,
  '',
  ...[...CAPITAL_METHODS, 'BasePath', 'PathPrefix'].map((name) => `${name}Attribute`),
];

function baseOf(reader: Reader, api: Sym): Val {
  const bases = registeredBases(reader, api);
  const base = bases.length ? either(bases) : UNKNOWN;
  const prefix = reader
    .annotations(api, ATTRIBUTES)
    .find(({ name }) => /^(BasePath|PathPrefix)(Attribute)?$/.test(name));
  return prefix ? joinPaths(base, prefix.call.arg(0)) : base;
}

/** The interfaces of Refit and RestEase, whose methods have attributes such as `[Get("/users/{id}")]`. */
export const refit: HttpLibrary = {
  packages: PACKAGES,
  globals: PACKAGES,
  *scan(reader) {
    for (const method of reader.annotated()) {
      if (method.parent?.decl.label !== 'Interface') continue;
      for (const { name, call } of reader.annotations(method, ATTRIBUTES)) {
        const verb = name.replace(/Attribute$/, '');
        if (!isMethod(verb)) continue;
        const path = call.arg(0, 'path');
        const url = joinPaths(baseOf(reader, method.parent), isAbsent(path) ? text('/') : path);
        yield requestTo(text(verb), url, { at: declaredAt(method) });
      }
    }
  },
};
