import { slices } from '../../common/collections.ts';
import { type Declaration, decodeDeclarations, fingerprint, indexedName } from '../../format/git/declarations.ts';
import { query } from '../../format/sql.ts';
import { headSpans, headTexts } from './head.ts';
import type { History } from './history.ts';
import { type FileVersion, readRuns, readVersions, unpackRun } from './versions.ts';

/** What one version of a file declares. */
export interface Outline {
  /** A file that is absent, or that no language reads, is `known` to declare nothing. */
  state: 'known' | 'unstored' | 'unparsed';
  declarations: Declaration[];
  /** Why some or all declarations may be missing. */
  problem?: string;
  /** The declarations' keys, indexed by local name. Only a version of the snapshot's own commit has keys. */
  keys?: ReadonlyMap<string, string>;
}

const NOTHING: Outline = { state: 'known', declarations: [] };
const HEAD_FILES_AT_ONCE = 200;
const MAX_NAMESAKES = 500;

function outlineOf({ kind, detail }: FileVersion, declarations: Declaration[]): Outline {
  if (kind === 'unstored') return { state: 'unstored', declarations };
  if (kind === 'huge' || kind === 'missing') return { state: 'unparsed', declarations, problem: detail ?? kind };
  if (kind !== 'text' || !detail) return { state: 'known', declarations };
  return { state: declarations.length ? 'known' : 'unparsed', declarations, problem: detail };
}

/** The outline of each version id. `keep` narrows the declarations, for a caller that reads very many versions. */
export async function readOutlines(
  history: History,
  ids: readonly number[],
  keep: (local: string) => boolean = () => true,
): Promise<(id: number) => Outline> {
  const versions = new Map((await readVersions(history, [...new Set(ids)])).map((version) => [version.id, version]));
  const outlines = new Map([...versions].map(([id, version]) => [id, outlineOf(version, [])]));
  const set = (id: number, all: Declaration[], keys?: Outline['keys']): void => {
    const declarations = all.filter(({ local }) => keep(local));
    outlines.set(id, { ...outlineOf(versions.get(id) as FileVersion, all), declarations, keys });
  };
  const readPast = async (): Promise<void> => {
    for (const run of await readRuns(history, 'git_outlines', [...versions.values()])) {
      for (const [id, text] of unpackRun(run)) set(id, decodeDeclarations(text));
    }
  };
  const readCurrent = async (): Promise<void> => {
    const { snapshot } = history;
    const current = [...versions.values()].flatMap(({ id, kind, head }) =>
      head && kind === 'text' ? [{ id, head }] : [],
    );
    for (const batch of slices(current, HEAD_FILES_AT_ONCE)) {
      const paths = batch.map(({ head }) => head);
      const [texts, spans] = await Promise.all([headTexts(snapshot, paths), headSpans(snapshot, paths)]);
      for (const { id, head } of batch) {
        const own = spans.get(head) ?? [];
        set(id, fingerprint(texts.get(head) ?? '', own), new Map(own.map(({ local, key }) => [local, key])));
      }
    }
  };
  await Promise.all([readPast(), readCurrent()]);
  return (id) => outlines.get(id) ?? NOTHING;
}

/** The declarations of stored past versions whose last name is that of `name`, whatever its case. */
export function pastNames({ snapshot }: History, name: string): Promise<{ file: string; local: string }[]> {
  const text = `SELECT path AS file, local FROM git_names WHERE name = ? LIMIT ${MAX_NAMESAKES}`;
  return query(snapshot.sql, text, indexedName(name));
}
