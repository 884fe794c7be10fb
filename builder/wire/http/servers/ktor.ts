import { calleeOf } from '../../../flow/program.ts';
import { EMPTY, isAbsent, only, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import { type Sym, TRAILING } from '../../../link/api.ts';
import { joinPaths } from '../../libraries/join.ts';
import type { Reader } from '../../reading/reader.ts';
import { type HttpLibrary, isMethod, METHODS, routeOn } from '../model/framework.ts';
import { prefixedBy } from '../model/routers.ts';
import { type Block, Blocks } from './kotlin-blocks.ts';

const PACKAGES = ['io.ktor'];
const HANDLERS: readonly string[] = [...METHODS, 'webSocket', 'sse', 'handle'];

function isRoot({ name, call: { unit, positional } }: Block): boolean {
  const plugin = unit.facts.terms[positional[0]?.id ?? -1];
  return name === 'routing' || (name === 'install' && plugin?.[0] === 'name' && /^Routing(Root)?$/.test(plugin[2]));
}

/** The path of a `@Resource` class, below that of the resource that it has as its parent. */
function resourcePath(reader: Reader, type: Sym, depth = 0): Val | undefined {
  const own = reader.annotations(type, PACKAGES).find(({ name }) => name === 'Resource' || name === 'Location');
  if (!own || depth > 6) return undefined;
  const parents = type.members.flatMap(({ unit, decl }) => {
    const held = decl.kind === 'variable' ? reader.flow.linker.evaluate(unit, decl.type ?? -1) : undefined;
    const path = held?.kind === 'instance' && resourcePath(reader, held.symbol, depth + 1);
    return path ? [path] : [];
  });
  return joinPaths(parents[0] ?? EMPTY, own.call.arg(0, 'path'));
}

/** A type argument is a resource, or else the type of the body. A regular expression is not read. */
function pathOf(reader: Reader, { call }: Block): Val {
  const stated = call.arg(0, 'path');
  if (!isAbsent(stated)) return stated;
  const term = call.unit.facts.terms[call.id];
  const type =
    term?.[0] === 'call' && term[3]?.length ? reader.flow.linker.evaluate(call.unit, term[3][0] ?? -1) : undefined;
  return (type?.kind === 'instance' && resourcePath(reader, type.symbol)) || EMPTY;
}

export const ktor: HttpLibrary = {
  packages: PACKAGES,
  *scan(reader) {
    const blocks = new Blocks(reader, isRoot, /\bfun (<.*> )?(Route|Routing)\./);
    const prefixOf = (block: Block): Val => {
      if (block.name === 'route' || block.name === 'resource') return pathOf(reader, block);
      // A home-made block that nests its routes below a path of its own is not followed.
      const own = blocks.ownFunction(block.call);

      const nests = own?.unit.facts.sites.some(
        ([kind, , owner, , , name]) => kind === 'CALLS' && owner === own.id && name === 'route',
      );
      return nests ? UNKNOWN : EMPTY;
    };
    const isBare = (name = '', unit: Sym['unit'], id: number): boolean =>
      HANDLERS.includes(name) && calleeOf(unit, id)?.[0] === 'name';
    for (const site of reader.flow.program.calls(isBare)) {
      const own = blocks.blockOf(site);
      const handler = own.call.written(undefined, TRAILING) ?? own.call.written(1);
      if (!handler) continue;
      for (const { blocks: outer, isWhole } of blocks.around(site)) {
        if (outer.some(({ name }) => HANDLERS.includes(name))) continue;
        const stated = outer.flatMap(({ name, call }) =>
          name === 'method' ? call.arg(0) : name === 'route' ? only('chain', call.arg(1, 'method')) : [],
        );
        const method =
          own.name !== 'handle' ? text(isMethod(own.name) ? own.name : 'GET') : stated.length ? stated : undefined;
        const path = joinPaths(...outer.map(prefixOf), pathOf(reader, own));
        yield routeOn(prefixedBy(isWhole ? EMPTY : UNKNOWN), method, path, handler, { at: site });
      }
    }
  },
};
