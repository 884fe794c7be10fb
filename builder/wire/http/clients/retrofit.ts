import { either, isAbsent, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { resolveUrl } from '../../libraries/join.ts';
import type { Use } from '../../reading/protocol.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { type HttpLibrary, isMethod, requestTo } from '../model/framework.ts';

const PACKAGES = ['retrofit2'];

/** The interface in `create(Api.class)` or `create<Api>()`. */
function createdBy({ call: { flow, unit, id } }: Use): Sym | undefined {
  const term = unit.facts.terms[id];
  if (term?.[0] !== 'call') return undefined;
  const [written] = term[3] ?? [];
  const given = flow.linker.evaluate(unit, written ?? term[2][0] ?? -1);
  const type = written === undefined && given.kind === 'instance' ? given.args[0] : given;
  return type?.kind === 'instance' ? type.symbol : undefined;
}

/** Each interface's base: that of the builder which creates it, or else that of the tree's only builder. */
function basesOf(reader: Reader): (api: Sym | undefined) => Val {
  const [sole, other] = reader.usesOutsideTests('baseUrl', PACKAGES);
  const creations = reader.usesOutsideTests('create', PACKAGES).map((use) => ({
    api: createdBy(use),
    base: use.before.findLast(({ name }) => name === 'baseUrl')?.call?.arg(0),
  }));
  return (api) => {
    const stated = creations.flatMap((each) => (each.api === api && each.base ? [each.base] : []));
    return stated.length ? either(stated) : sole && !other ? sole.call.arg(0) : UNKNOWN;
  };
}

export const retrofit: HttpLibrary = {
  packages: PACKAGES,
  *scan(reader) {
    const baseOf = basesOf(reader);
    for (const method of reader.annotated()) {
      for (const { name, call } of reader.annotations(method, PACKAGES)) {
        if (!isMethod(name) && name !== 'HTTP') continue;
        // With no path, a parameter holds the whole URL.
        const path = name === 'HTTP' ? call.arg(undefined, 'path') : call.arg(0, 'value');
        yield requestTo(
          name === 'HTTP' ? call.arg(undefined, 'method') : text(name),
          isAbsent(path) ? UNKNOWN : resolveUrl(baseOf(method.parent), path),
          { at: declaredAt(method) },
        );
      }
    }
  },
};
