// Ties the stubs that code uses to the .proto that they were generated from. A digest does it where both lie in one
// repository, and a question where they do not.

export const RPC = 'RPC';

/** What a .proto says about where the code of its services and messages is generated. */
export type Origin = {
  package: string;
  file?: string;
  /** Its `go_package`, `java_package` and `csharp_namespace`, by the language's name. */
  namespaces: Record<string, string>;
};

/** One method of a service in a .proto. Its `path` is `package.Service/Method`. */
export type Contract = Origin & { path: string };

/** The modules or namespaces that code may have its stubs from. Wildcard imports make them several. */
export type StubSource = { language: string; from: readonly string[] };

/** Words that generators add to the name of a .proto or of its package. */
const ADDED = new Set(['pb', 'pb2', 'grpc', 'proto', 'connect', 'connectweb', 'web', 'client', 'server', 'js', 'ts']);
const EXACT = 100;

/** Generators spell one name as `GetCart`, `getCart` or `get_cart`. */
export const folded = (name: string): string => name.replaceAll('_', '').toLowerCase();

export function partsOfRpc(path: string): { package: string; service: string; method: string } {
  const [full = '', method = ''] = path.split('/');
  const dot = full.lastIndexOf('.');
  return { package: full.slice(0, Math.max(dot, 0)), service: full.slice(dot + 1), method };
}

function wordsOf(name: string): string[] {
  const parts = name.toLowerCase().split(/[^a-z\d]+/);
  const words = parts.flatMap((part) => part.replace(/(?<=.)(connect|pb|grpc)$/, '').split(/(?<=[a-z])(?=v\d)/));
  return words.filter((word) => word && !ADDED.has(word));
}

const versionOf = (name: string): string | undefined => wordsOf(name).findLast((word) => /^v\d/.test(word));

/** The longest run of words that ends `theirs` and is also in `ours`. A version alone says nothing. */
function overlap(ours: readonly string[], theirs: readonly string[]): number {
  for (let from = 0; from < theirs.length; from++) {
    const run = theirs.slice(from);
    if (` ${ours.join(' ')} `.includes(` ${run.join(' ')} `)) return /^v\d\w*$/.test(run.join(' ')) ? 0 : run.length;
  }
  return 0;
}

/** How well a module's name fits a .proto. It is negative where the .proto cannot have generated that module. */
function fitOf(language: string, from: string, origin: Origin): number {
  const stated = origin.namespaces[language]?.replace(/;.*/, '');
  if (from === (stated ?? origin.package)) return EXACT;
  const [ours, theirs] = [versionOf(from), versionOf(origin.package || (stated ?? ''))];
  if (ours && theirs && ours !== theirs) return -1;
  const words = wordsOf(from);
  const names = [origin.package, stated ?? '', origin.file?.replace(/\.proto$/, '') ?? ''];
  const fit = Math.max(...names.map((name) => overlap(words, wordsOf(name))));
  if (fit > 0 || (origin.file === undefined && stated === undefined)) return fit;
  // A Java package and a Python module's name follow from the .proto. A Go import of another owner is another's code.
  const ownerOf = (path = ''): string | undefined => /^\w+\.[\w.]+\/[^/]+/.exec(path)?.[0];
  const isForeign = language === 'go' && ownerOf(stated) && ownerOf(from) && ownerOf(stated) !== ownerOf(from);
  const isFixed = language === 'java' || language === 'python' || isForeign;
  return isFixed ? -1 : 0;
}

/** Of the declarations of one name, those that fit the stubs best. They may still differ in package. A `least` of 1 asks for a word in common. */
export function bestOrigins<Known extends Origin>(
  { language, from }: StubSource,
  known: readonly Known[],
  least = 0,
): Known[] {
  const fits = known.map((origin) =>
    Math.max(...(from.length ? from : ['']).map((each) => fitOf(language, each, origin))),
  );
  const best = fits.reduce((a, b) => Math.max(a, b), least);
  return known.filter((_, i) => fits[i] === best);
}

/** An endpoint's `via`. With `package: '?'`, its path lacks the package, which no file of its repository states. */
export const viaOf = ({ language, from }: StubSource, hasPackage: boolean): Record<string, string> => ({
  language,
  stubs: from.join(' '),
  ...(!hasPackage && { package: '?' }),
});

export const stubSourceOf = (via: Record<string, string> = {}): StubSource => ({
  language: via.language ?? '',
  from: via.stubs?.split(' ') ?? [],
});
