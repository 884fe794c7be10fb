// Says where an endpoint's handler lies, and whether the endpoint is production code.
import { remembered } from '../../src/common/collections.ts';
import type { Endpoint } from '../../src/format/endpoint.ts';
import type { Sym, Unit } from '../link/api.ts';

/** A tool's configuration runs on a developer's machine or in a build, and so is no more production code than a test is. */
const TOOL_CONFIG =
  /(?:^|\/)(?:vite|vitest|webpack|rollup|rspack|rsbuild|vue|craco|jest|playwright|cypress|karma)(?:\.[\w-]+)*\.conf(?:ig)?(?:\.[\w-]+)*\.[cm]?[jt]s$/;

/** For each declaration, the last line on which it or a closure in it uses a name. Facts hold no closure's end. */
function lastLines({ facts: { decls, sites } }: Unit): Int32Array {
  const last = new Int32Array(decls.length);
  for (const [, , owner, line] of sites)
    for (let id = owner; (last[id] ?? line) < line; id = decls[id]?.parent ?? -1) last[id] = line;
  return last;
}

/** Gives a function that completes an endpoint with what its holder shows. */
export function placer(): (holder: Sym, endpoint: Endpoint) => Endpoint {
  const ends = new Map<Unit, Int32Array>();
  return (holder, stated) => {
    const endpoint = TOOL_CONFIG.test(stated.file ?? '') ? { ...stated, test: true } : stated;
    const { unit, decl, id, node } = holder;
    if (endpoint.side !== 'serves' || decl.kind === 'module') return endpoint;
    const at = endpoint.line ?? 0;
    const liesAround = ({ decl: { kind, line = 0, endLine = 0 } }: Sym): boolean =>
      unit.path === endpoint.file && (kind === 'module' || (line <= at && at <= endLine));
    // A holder that only lies around the endpoint is not its handler, which is then written inline or unknown.
    if (decl.line)
      return liesAround(holder) ? endpoint : { ...endpoint, handler: { file: unit.path, line: decl.line } };
    if (decl.kind !== 'function' || (decl.startLine ?? 0) < at || !liesAround(node)) return endpoint;
    const last = remembered(ends, unit, () => lastLines(unit))[id] ?? 0;
    return { ...endpoint, inline: [at, Math.max(at, last)] };
  };
}
