// Past versions of a file are stored in runs: chains of deltas, newest first, each compressed as a whole. A path's
// first run starts from the text in the snapshot's own commit, which is stored already. Later runs start from nothing,
// so reading a version never needs a second run. If a.ts is at v5, and v2 happens to start a run:
//
//   run 0, base v5:   v5 → v4, v4 → v3
//   run 1, no base:   '' → v2, v2 → v1
//
// The declarations of each version are chained in the same way. A commit that adds v6 changes only run 0, so the next
// digest takes run 1 from the cache, and most steps of run 0 as well (see steps.ts).
import { groupBy, sum } from '../../src/common/collections.ts';
import type { Parser } from '../parse/parser.ts';
import type { Archive, PackedRun } from './archive.ts';
import type { VersionReader } from './reader.ts';
import { completeSteps, knownSteps, needsText, packSteps, type Step } from './steps.ts';
import type { Version } from './versions.ts';

/** Versions of one path, newest first. Reading one costs at most the whole run. */
export interface VersionRun {
  path: string;
  base: Version | undefined;
  versions: Version[];
  packed?: PackedRun;
}

const MAX_RUN = { versions: 64, bytes: 8 * 2 ** 20 };
const BYTES_PER_BATCH = 16 * 2 ** 20;

const bytesOf = (versions: readonly Version[]): number => sum(versions.map(({ verdict }) => verdict?.size ?? 0));
const asText = (bytes: Uint8Array = new Uint8Array()): string =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);

/** One blob id in 32 always starts a run, so that adding or dropping a version moves few of the runs' boundaries. */
const startsRun = ({ oid }: Version): boolean => Number.parseInt(oid.slice(0, 2), 16) < 8;

/** Whether a version is the newest of a run that starts from nothing in the base. */
type StartsInBase = (version: Version) => boolean;

/**
 * Splits the versions of one path. Runs are filled from their oldest end, since new versions arrive at the other. The
 * budget takes versions off that end, which would move every boundary of a large file, so those of the base stay.
 */
function splitIntoRuns(versions: readonly Version[], startsInBase: StartsInBase): Version[][] {
  const runs: Version[][] = [];
  let open: Version[] = [];
  let bytes = 0;
  for (const version of versions.toReversed()) {
    const size = bytesOf([version]);
    const newest = open[0];
    const isFull = open.length === MAX_RUN.versions || bytes + size > MAX_RUN.bytes;
    if (!newest || startsRun(newest) || startsInBase(newest) || isFull) {
      [open, bytes] = [[], 0];
      runs.push(open);
    }
    open.unshift(version);
    bytes += size;
  }
  return runs.reverse();
}

export function planRuns(all: readonly Version[], startsInBase: StartsInBase): VersionRun[] {
  const heads = new Map(all.flatMap((version) => (version.head?.bytes ? [[version.path, version]] : [])));
  const past = all.filter(({ head, verdict }) => !head && verdict?.kind === 'text');
  return [...groupBy(past, ({ path }) => path)].flatMap(([path, ofPath]) =>
    splitIntoRuns(ofPath, startsInBase).map((versions, i) => ({
      path,
      base: i ? undefined : heads.get(path),
      versions,
    })),
  );
}

const chainOf = ({ base, versions }: VersionRun): Pick<PackedRun, 'base' | 'oids'> => ({
  base: base?.oid,
  oids: versions.map(({ oid }) => oid),
});

/** Packs runs, taking from the cache each run that is unchanged. */
export async function packRuns(
  runs: readonly VersionRun[],
  reader: VersionReader,
  parser: Parser,
  archive: Archive,
  progress?: (done: number, total: number) => void,
): Promise<void> {
  for (const run of runs) {
    const oids = run.versions.map(({ oid }) => oid).join();
    run.packed = archive.read(run.path).runs.find((old) => old.base === run.base?.oid && old.oids.join() === oids);
  }
  const stale = runs.filter(({ packed }) => !packed);
  for (let start = 0, end = 0; start < stale.length; start = end) {
    for (let bytes = 0; end < stale.length && bytes < BYTES_PER_BATCH; ) bytes += bytesOf(stale[end++]?.versions ?? []);
    const batch = stale.slice(start, end);
    const known = batch.map((run) => ({ run, steps: knownSteps(chainOf(run), archive.read(run.path).runs) }));
    await build(parser, reader, known);
    const failed = batch.filter(({ packed }) => !packed);
    await build(
      parser,
      reader,
      failed.map((run) => ({ run, steps: run.versions.map(() => undefined) })),
    );
    progress?.(end, stale.length);
  }
  const paths = new Set(stale.map(({ path }) => path));
  for (const path of paths) archive.edit(path).runs = [];
  for (const { path, packed } of runs) {
    if (paths.has(path) && packed && !packed.timedOut) archive.edit(path).runs.push(packed);
  }
}

/** Packs each run from the steps that are known of it. A run is left unpacked if those turn out not to fit it. */
async function build(
  parser: Parser,
  reader: VersionReader,
  batch: readonly { run: VersionRun; steps: (Step | undefined)[] }[],
): Promise<void> {
  const needed = batch.map(({ run, steps }) => run.versions.filter((_, i) => needsText(steps, i)));
  const contents = await reader.contents(needed.flat());
  await Promise.all(
    batch.map(async ({ run, steps }, nth) => {
      if (needed[nth]?.some((version) => !contents.has(version))) {
        if (steps.some((step) => step)) return;
        run.versions = run.versions.filter((version) => contents.has(version));
      }
      const { path, base, versions } = run;
      const textOf = (i: number): string => asText(i < 0 ? base?.head?.bytes : contents.get(versions[i] as Version));
      const all = await completeSteps(parser, path, steps.slice(0, versions.length), textOf);
      run.packed = all && packSteps(chainOf(run), all);
    }),
  );
}
