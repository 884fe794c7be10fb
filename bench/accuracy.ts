import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Argument, Command } from 'commander';
import { edgeplane } from './accuracy/edgeplane.ts';
import { INDEXERS, scipIndex } from './accuracy/scip.ts';
import { type CallEdge, describeMisses, type Score, score } from './accuracy/score.ts';
import { hasTruth, readTruth } from './accuracy/truth.ts';
import { usesIn } from './accuracy/uses.ts';
import { corpora, corpusDir, git } from './corpora.ts';
import { indexWithPeer, PEER, peerEdges } from './peer.ts';
import { printHeader, printRow, wholeNumber } from './report.ts';

interface Flags {
  peer?: boolean;
  scip?: boolean;
  checker: boolean;
  misses: number;
}

const SCORED = Object.keys(corpora).filter((name) => corpora[name]?.truth);
const INTERFACE_CALLS =
  "A call through an interface is right only when it names the interface's method, which accounts for most of the peer's wrong edges on goldmark.";

function exported<Line>(what: 'calls' | 'graph', store: string): Line[] {
  const lines = edgeplane('export', what, '--store', store).split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

function ourEdges(corpus: string, store: string, { checker }: Flags, ...more: string[]): CallEdge[] {
  edgeplane('digest', corpus, '--store', store, '--quiet', ...(checker ? [] : ['--no-checker']), ...more);
  return exported('calls', store);
}

const ratio = (part: number, whole: number): string =>
  `${whole ? (part / whole).toFixed(3) : 'n/a'} (${part}/${whole})`;
const cells = ({ right, wrong, internal, missed }: Score): string[] => [
  ratio(right, right + wrong.length),
  ratio(internal - missed.length, internal),
];

/** Prints the corpus's rows, and returns Edgeplane's scores. */
async function measure(name: string, flags: Flags): Promise<Score[]> {
  const [corpus, truth] = [corpusDir(name), readTruth(name)];
  const scratch = mkdtempSync(join(tmpdir(), 'edgeplane-accuracy-'));
  try {
    const edges = ourEdges(corpus, join(scratch, 'store'), flags);
    const ours = score(truth, edges);
    const theirs = flags.peer ? cells(score(truth, await peerEdges(indexWithPeer(corpus, scratch)))) : [];
    const { language = '', truth: compiler = '', library } = corpora[name] ?? {};
    printRow([name, language, compiler, ...cells(ours), ...theirs]);
    if (library) {
      const isWithin = ({ file }: { file: string }): boolean => file.startsWith(library);
      printRow([
        `${name}, \`${library}\` alone`,
        language,
        compiler,
        ...cells(score(truth.filter(isWithin), edges.filter(isWithin))),
      ]);
    }
    if (!flags.scip && !hasTruth(`${name}.uses`)) return [ours];
    if (!flags.scip) {
      const uses = score(readTruth(`${name}.uses`), usesIn(exported('graph', join(scratch, 'store'))));
      printRow([`${name}, other uses`, language, compiler, ...cells(uses)]);
      return [ours, uses];
    }
    const index = scipIndex(corpus, language, scratch);
    const indexed = score(truth, ourEdges(corpus, join(scratch, 'indexed'), flags, '--scip', index));
    printRow([`${name}, with \`--scip\``, language, compiler, ...cells(indexed)]);
    return [indexed];
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Scores the corpora again as folders of one repository, where no language may disturb another. */
function measureTogether(names: readonly string[], flags: Flags): void {
  const scratch = mkdtempSync(join(tmpdir(), 'edgeplane-accuracy-'));
  try {
    const all = join(scratch, 'all');
    const filter = (path: string): boolean => basename(path) !== '.git';
    for (const name of names)
      cpSync(corpusDir(name), join(all, name), { recursive: true, verbatimSymlinks: true, filter });
    git(all, 'init', '-q', '-b', 'main');
    git(all, 'add', '-Af');
    git(all, 'commit', '-qm', 'all');
    const edges = ourEdges(all, join(scratch, 'store'), flags);
    for (const name of names) {
      // An edge into another corpus keeps a path that no truth has, and so counts as wrong.
      const within = (path: string): string =>
        path.startsWith(`${name}/`) ? path.slice(name.length + 1) : `../${path}`;
      const own = edges.map((edge) => ({ ...edge, file: within(edge.file), targetFile: within(edge.targetFile) }));
      const { language = '', truth = '' } = corpora[name] ?? {};
      printRow([`${name}, beside the others`, language, truth, ...cells(score(readTruth(name), own))]);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function main(names: string[], flags: Flags): Promise<void> {
  const peerColumns = flags.peer ? [`${PEER.name}: precision`, 'recall'] : [];
  const header = ['Corpus', 'Language', 'Truth from', 'Precision', 'Recall', ...peerColumns];
  printHeader(header);
  const misses: string[] = [];
  const all = SCORED.filter((name) => !flags.scip || INDEXERS[corpora[name]?.language ?? '']);
  const chosen = names.length ? names : all;
  for (const name of chosen) {
    const lines = (await measure(name, flags)).flatMap((each) => describeMisses(each, flags.misses));
    if (lines.length) misses.push(`\n${name}:\n\n    ${lines.join('\n    ')}`);
  }
  if (chosen.length > 1 && !flags.scip) measureTogether(chosen, flags);
  if (flags.peer) console.log(`\n${INTERFACE_CALLS}`);
  for (const block of misses) console.log(block);
}

await new Command('npm run bench:accuracy --')
  .description(
    "Scores calls and other uses against each language's compiler. Corpora are kept in $EDGEPLANE_BENCH_DIR.",
  )
  .addArgument(new Argument('[corpus...]', 'default: all').choices(SCORED))
  .option('--peer', `score ${PEER.name} too`)
  .option('--scip', "score each corpus again with its language's SCIP index")
  .option('--no-checker', 'score the linker alone')
  .option('--misses <n>', 'list up to n wrong, missed and unlisted calls of each corpus', wholeNumber, 0)
  .action(main)
  .parseAsync();
