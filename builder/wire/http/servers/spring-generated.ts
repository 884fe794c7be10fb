// A build may generate a controller's interface from an OpenAPI document, and not commit it:
//
//     paths: { /owners: { get: { operationId: listOwners } } }
//     @RestController class Owners implements OwnersApi { public List<Owner> listOwners() { … } }
//
// The generator names each method after its operation, so the document gives the mapping that the interface would have.
import { parseDocument } from 'yaml';
import { groupBy, remembered } from '../../../../src/common/collections.ts';
import { text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import type { Tree } from '../../../source/tree.ts';
import type { Reader } from '../../reading/reader.ts';
import { isMethod } from '../model/framework.ts';
import { outsideBases } from './lineage.ts';

type Operation = { name: string; method: string; path: string };
type Mapping = { method?: Val; path: Val; versions?: string[] };

const BUILD_FILE = /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?)$/;
/** The end of a document's path, in a build file. Its start is mostly a variable. */
const DOCUMENT = /[\w.-]+\.(?:ya?ml|json)\b/g;

/** `list-owners` and `ListOwners` both give the method `listOwners`. */
const plain = (name: string): string => name.replace(/[^a-z\d]/gi, '').toLowerCase();

const entriesOf = (value: unknown): [string, unknown][] =>
  typeof value === 'object' && value ? Object.entries(value) : [];

function operationsIn(source: string): Operation[] {
  const document = parseDocument(source, { schema: 'failsafe', uniqueKeys: false });
  if (document.errors.length || !(document.has('openapi') || document.has('swagger'))) return [];
  return entriesOf(document.toJS({ maxAliasCount: -1 }).paths).flatMap(([path, item]) =>
    entriesOf(item).flatMap(([method, operation]) => {
      const id = entriesOf(operation).find(([key]) => key === 'operationId')?.[1];
      return isMethod(method) && typeof id === 'string' ? { name: plain(id), method: method.toUpperCase(), path } : [];
    }),
  );
}

/** The operations of the documents that a build file names, by their methods' names. Those in its own folder come first. */
function operationsOf(tree: Tree, build: string): Map<string, Operation[]> {
  const names = new Set(tree.text(build)?.match(DOCUMENT));
  const named = tree.paths.filter((path) => names.has(path.slice(path.lastIndexOf('/') + 1)));
  const own = named.filter((path) => path.startsWith(build.replace(/[^/]*$/, '')));
  const [near = [], far = []] = [own, named].map((paths) =>
    paths.flatMap((path) => operationsIn(tree.text(path) ?? '')),
  );
  return groupBy(near.length ? near : far, ({ name }) => name);
}

/** Gives a function that lists a controller's methods with the mappings of its generated interface, if it has one. */
export function generatedMappings(reader: Reader): (controller: Sym) => [Sym, Mapping][] {
  const { tree } = reader;
  const builds = tree.paths
    .filter((path) => BUILD_FILE.test(path) && /\binputSpec\b/.test(tree.text(path) ?? ''))
    .sort((a, b) => b.length - a.length);
  const known = new Map<string, Map<string, Operation[]>>();
  return (controller) => {
    if (!builds.length || !outsideBases(reader, controller).some((name) => name.endsWith('Api'))) return [];
    const around = builds.find((path) => controller.unit.path.startsWith(path.replace(/[^/]*$/, '')));
    // The interface may come from another module.
    const candidates = (around ? [around] : builds).map((build) =>
      remembered(known, build, () => operationsOf(tree, build)),
    );
    const methods = controller.members.filter(({ decl }) => decl.label === 'Method' && decl.visibility !== 'private');
    const found = methods.flatMap((handler): [Sym, Mapping][] => {
      const [first, ...others] = candidates.flatMap((operations) => operations.get(plain(handler.decl.name)) ?? []);
      if (!first) return [];
      const agree = others.every(({ method, path }) => method === first.method && path === first.path);
      return [[handler, agree ? { method: text(first.method), path: text(first.path) } : { path: UNKNOWN }]];
    });
    // Operations that could not be read, as behind a `$ref`, still leave a row.
    return found.length ? found : [[controller, { path: UNKNOWN }]];
  };
}
