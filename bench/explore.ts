import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Argument, Command } from 'commander';
import { groupBy, sum } from '../src/common/collections.ts';
import { corpusDir } from './corpora.ts';
import { indexWithPeer, PEER, peerInvocation } from './peer.ts';

const BIN = fileURLToPath(new URL('../bin/edgeplane.js', import.meta.url));
const SETS = ['first', 'held-out'];

interface Question {
  corpus: string;
  text: string;
  /** Any one of them answers it. */
  files: string[];
}

/** Where the answering file stands among those whose source is shown, from 1, or 0. */
type Outcome = { place: number; files: number; characters: number };

function readQuestions(set: string): Question[] {
  const lines = readFileSync(new URL(`questions/${set}.tsv`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  return lines.slice(1).map((line) => {
    const [corpus = '', text = '', files = ''] = line.split('\t');
    return { corpus, text, files: files.split(' ') };
  });
}

function outcomeOf(answer: string, heading: RegExp, { files }: Question): Outcome {
  const shown = [...answer.matchAll(heading)].map(([, path = '']) => path);
  return { place: shown.findIndex((path) => files.includes(path)) + 1, files: shown.length, characters: answer.length };
}

function edgeplane(...args: string[]): string {
  try {
    return execFileSync(process.execPath, [BIN, ...args], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  } catch (error) {
    if (args[0] === 'explore') return '';
    throw error;
  }
}

function askPeer(indexed: string, scratch: string, question: string): string {
  const { command, args, ...options } = peerInvocation(indexed, scratch, ['explore', question]);
  return execFileSync(command, args, { ...options, encoding: 'utf8' });
}

function printRow(set: string, tool: string, outcomes: readonly Outcome[]): void {
  const within = (most: number): string =>
    `${outcomes.filter(({ place }) => place > 0 && place <= most).length}/${outcomes.length}`;
  const mean = (field: keyof Outcome): number => sum(outcomes.map((each) => each[field])) / outcomes.length;
  const cells = [set, tool, within(Infinity), within(1), mean('files').toFixed(1), mean('characters').toFixed(0)];
  console.log(`| ${cells.join(' | ')} |`);
}

function measure(set: string, peer: boolean, misses: string[]): void {
  const [ours, theirs]: [Outcome[], Outcome[]] = [[], []];
  for (const [name, questions] of groupBy(readQuestions(set), ({ corpus }) => corpus)) {
    const scratch = mkdtempSync(join(tmpdir(), 'edgeplane-explore-'));
    try {
      const store = ['--store', join(scratch, 'store')];
      edgeplane('digest', corpusDir(name), '--quiet', ...store);
      const indexed = peer ? indexWithPeer(corpusDir(name), scratch) : undefined;
      for (const question of questions) {
        ours.push(outcomeOf(edgeplane('explore', question.text, ...store), /^── (\S+)/gm, question));
        if (!ours.at(-1)?.place) misses.push(`missed in ${name}: ${question.text}`);
        if (indexed) theirs.push(outcomeOf(askPeer(indexed, scratch, question.text), /^\*\*`([^`]+)`\*\*/gm, question));
      }
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
  printRow(set, 'Edgeplane', ours);
  if (peer) printRow(set, PEER.name, theirs);
}

await new Command('npm run bench:explore --')
  .description('Counts the questions of bench/questions for which explore shows source of an answering file.')
  .addArgument(new Argument('[set...]', 'default: both').choices(SETS))
  .option('--peer', `ask ${PEER.name} too`)
  .action((sets: string[], { peer = false }: { peer?: boolean }) => {
    console.log('| Questions | Tool | File shown | Shown first | Files an answer | Characters an answer |');
    console.log('| --- | --- | --- | --- | --- | --- |');
    const misses: string[] = [];
    for (const set of sets.length ? sets : SETS) measure(set, peer, misses);
    if (misses.length) console.log(`\n${misses.join('\n')}`);
  })
  .parseAsync();
