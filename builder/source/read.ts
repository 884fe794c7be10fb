import { groupBy } from '../../src/common/collections.ts';
import { readText, textOf } from '../common/encoding.ts';
import { isKustomization } from '../secrets/generators.ts';
import { redactText } from '../secrets/text.ts';
import type { Decoded, Decoder } from './decode.ts';
import type { SourceFile } from './files.ts';
import { byPath, type Entry, type Source } from './source.ts';
import type { Tree } from './tree.ts';
import { type State, Verdicts } from './verdicts.ts';

export interface Contents {
  /** Every file of the commit, in path order. */
  files: SourceFile[];
  tree: Tree;
  /** `tree` and the withheld files, for rendering manifests. Nothing read from those may be stored as it is. */
  treeWithSecrets: Tree;
  /** Each symbolic link's target, for rendering manifests. */
  links: Map<string, string>;
}

const NOT_FILES: Record<Exclude<Entry['type'], 'file'>, Decoded> = {
  symlink: { kind: 'symlink', reason: 'a symbolic link, which is not followed' },
  submodule: { kind: 'submodule', reason: 'a submodule: digest it as a plane of its own' },
  missing: { kind: 'missing', reason: 'missing from the object store, or unreadable' },
};

/** Texts are decoded on each call: kept as strings, they would double the memory that the source takes. */
function lazyTree(texts: ReadonlyMap<string, () => string | undefined>): Tree {
  return { paths: [...texts.keys()].sort(), has: (path) => texts.has(path), text: (path) => texts.get(path)?.() };
}

/** Files shorter than this, such as `{}`, are alike by chance. */
const MIN_COPY_LENGTH = 12;

function markCopies(entries: readonly Entry[], { secrets }: Decoder): void {
  for (const alike of groupBy(entries, ({ oid }) => oid).values()) {
    if (alike.length < 2 || !alike.some(({ path, size }) => size >= MIN_COPY_LENGTH && secrets.withheld(path)))
      continue;
    for (const { path } of alike) {
      if (!secrets.withheld(path) && secrets.guardsCopy(path))
        secrets.mark(path, 'the same content as a withheld file');
    }
  }
}

const MANIFEST = /^(?:kind|services) *:|"(?:kind|containerDefinitions)" *:|^(?:resource|module) +"/m;

/** A withheld file may lend an image its tag. Rendering a manifest that the user listed would publish its names as well. */
const isListedManifest = (path: string, bytes: Uint8Array, { secrets }: Decoder): boolean =>
  secrets.isListed(path) && MANIFEST.test(readText(bytes) ?? '');

/**
 * Reads the new files first, and among those the biggest, and hands each to `found` at once, so that parsing overlaps
 * with reading. `state` is what the last digest kept.
 */
export async function readContents(
  source: Source,
  decoder: Decoder,
  found: (file: SourceFile) => void,
  state?: State,
): Promise<Contents> {
  const files: SourceFile[] = [];
  const stored = new Map<string, () => string>();
  const withheld = new Map<string, () => string | undefined>();
  const add = ({ path, oid, size }: Entry, decoded: Decoded): void => {
    const file = { path, oid, size, ...decoded };
    const { bytes } = file;
    if (bytes) stored.set(path, () => textOf(bytes));
    files.push(file);
    found(file);
  };

  const wanted: Entry[] = [];
  for (const entry of source.entries) {
    if (decoder.excluded(entry.path)) continue;
    if (entry.type !== 'file') add(entry, NOT_FILES[entry.type]);
    else if (decoder.tooLarge(entry.size)) add(entry, decoder.refuse(entry.path, entry.size) as Decoded);
    else wanted.push(entry);
  }
  decoder.checkTotal(wanted);
  for await (const [{ path }, bytes] of source.read(wanted.filter(({ path }) => isKustomization(path)))) {
    decoder.secrets.learn(path, (bytes && readText(bytes)) ?? '');
  }
  const links = new Map<string, string>();
  for await (const [{ path }, bytes] of source.read(source.entries.filter(({ type }) => type === 'symlink'))) {
    if (bytes && !decoder.excluded(path)) links.set(path, textOf(bytes));
  }
  // A link may lead to another link, so the links are gone through until none tells anything new.
  while ([...links].filter(([link, target]) => decoder.secrets.learnLink(link, target)).length);
  markCopies(wanted, decoder);
  // A plain folder's file may change after it has been given its id.
  const verdicts = new Verdicts(decoder, source.repository && state);
  const { binary, plain, unknown } = verdicts.split(wanted.sort((a, b) => b.size - a.size));
  for (const [entry, decoded] of binary) add(entry, decoded);
  for await (const [entry, bytes] of source.read([...unknown, ...plain])) {
    const decoded = bytes ? verdicts.decode(entry, bytes) : NOT_FILES.missing;
    if (bytes && decoded.kind === 'withheld' && !isListedManifest(entry.path, bytes, decoder)) {
      withheld.set(entry.path, () => {
        const text = readText(bytes);
        return text && redactText(text);
      });
    }
    add(entry, decoded);
  }
  verdicts.save();
  return {
    links,
    files: files.sort(byPath),
    tree: lazyTree(stored),
    treeWithSecrets: lazyTree(new Map([...stored, ...withheld])),
  };
}
