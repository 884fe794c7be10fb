// Finds the gateways that are written in code, whose paths and targets need the evaluator of values.
import { groupBy } from '../../../../src/common/collections.ts';
import type { Gateway, GatewayRule } from '../../../../src/format/services.ts';
import type { Programs } from '../../../flow/program.ts';
import type { Linked } from '../../../link/api.ts';
import type { Tree } from '../../../source/tree.ts';
import { evaluatorFor, inUse } from '../../../wire/index.ts';
import type { Library } from '../../../wire/reading/protocol.ts';
import { Reader } from '../../../wire/reading/reader.ts';
import { configProxies, isProxyConfig, middlewareProxies } from './scripts.ts';
import { springRoutes } from './spring.ts';
import { forwarders } from './yarp.ts';

const JVM = [springRoutes];
const LIBRARIES = new Map<string, readonly Library<GatewayRule>[]>([
  ['typescript', [middlewareProxies]],
  ['java', JVM],
  ['kotlin', JVM],
  ['csharp', [forwarders]],
]);

/** The rules of one file are one gateway, which the service around the file runs. */
export function gatewaysInCode(linked: Linked, tree: Tree, programs: Programs): Gateway[] {
  const rules = linked.linkers.flatMap((linker) => {
    const own = linker.units.filter(({ library }) => !library);
    return [...groupBy(own, ({ language }) => LIBRARIES.get(language.name))].flatMap(([known = [], units]) => {
      const hasConfig = units.some(
        ({ path }) => isProxyConfig(path) && /proxy|rewrites|target/.test(tree.text(path) ?? ''),
      );
      const used = [...(known.length ? inUse(linked, known, units) : []), ...(hasConfig ? [configProxies] : [])];
      if (used.length === 0) return [];
      const reader = new Reader(evaluatorFor(programs.of(linker, units), known, used, tree), tree);
      return used.flatMap((library) => [...(library.scan?.(reader) ?? [])]);
    });
  });
  return [...groupBy(rules, ({ file }) => file)].map(([file, own]) => ({
    file,
    hosts: [],
    forOwnPages: isProxyConfig(file) || /setupProxy\.\w+$/.test(file),
    rules: own,
  }));
}
