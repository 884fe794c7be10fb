// Digests real applications, to show what a corpus of one language cannot: a fall in what is resolved, read or found.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import type { DigestReport } from '../builder/digest/index.ts';
import type { LanguageCounts } from '../src/format/code/schema.ts';
import { edgeplane } from './accuracy/edgeplane.ts';
import { cloneOf, type Pin } from './clones.ts';
import { APPLICATIONS } from './field/applications.ts';
import { printHeader, printRow } from './report.ts';

interface Flags {
  clones?: string;
  keep?: string;
}

/** A language that resolves less than this is shown in bold. */
const LOW_SHARE = 0.6;
/** A share of fewer calls than this says little. */
const MIN_CALLS = 50;

function shareOf({ language, callSites, unresolved }: LanguageCounts): string {
  const share = (callSites - unresolved) / callSites;
  const text = `${language} ${Math.floor(100 * share)}% of ${callSites.toLocaleString('en-US')}`;
  return share < LOW_SHARE ? `**${text}**` : text;
}

/** Every page of a verb's rows. */
function rowsOf<Row>(verb: string, store: string, cursor?: string): Row[] {
  const page = JSON.parse(edgeplane(verb, '--store', store, '--json', ...(cursor ? ['--cursor', cursor] : [])));
  return [...(page.rows ?? []), ...(page.cursor ? rowsOf<Row>(verb, store, page.cursor) : [])];
}

function measure(pin: Pin, store: string, { clones, keep }: Flags): void {
  const [repository, commit] = pin;
  const options = ['--rev', commit, '--store', store, '--plane', 'app', '--history-text', '0', '--json', '--quiet'];
  const { languages, skipped }: DigestReport = JSON.parse(edgeplane('digest', cloneOf(pin, clones), ...options));
  const wire = rowsOf<{ side: string }>('wire', store);
  const deployed = rowsOf('deployed', store);
  const called = languages.filter(({ callSites }) => callSites >= MIN_CALLS).sort((a, b) => b.callSites - a.callSites);
  const counts = [
    skipped.filter(({ reason }) => reason.includes('not parsed whole')),
    wire.filter(({ side }) => side === 'serves'),
    wire.filter(({ side }) => side === 'requests'),
    deployed,
  ];
  printRow([repository, called.map(shareOf).join(', '), ...counts.map(({ length }) => String(length))]);
  if (!keep) return;
  mkdirSync(keep, { recursive: true });
  const file = join(keep, repository.replace('/', '+'));
  writeFileSync(`${file}.graph.jsonl`, edgeplane('export', 'graph', '--store', store));
  for (const [name, rows] of Object.entries({ wire, deployed }))
    writeFileSync(`${file}.${name}.jsonl`, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
}

function main(names: string[], flags: Flags): void {
  const chosen = APPLICATIONS.filter(([name]) => names.length === 0 || names.some((part) => name.includes(part)));
  if (chosen.length === 0) throw new Error(`No application's name holds ${names.join(' or ')}.`);
  // A missing clone is told at once, and not after minutes of digests.
  for (const pin of chosen) cloneOf(pin, flags.clones);
  printHeader(['Application', 'Calls resolved', 'Files not parsed whole', 'Routes', 'Requests', 'Containers']);
  for (const pin of chosen) {
    const store = mkdtempSync(join(tmpdir(), 'edgeplane-field-'));
    try {
      measure(pin, store, flags);
    } finally {
      rmSync(store, { recursive: true, force: true });
    }
  }
}

new Command('npm run bench:field --')
  .description('Digests pinned public applications, and prints what was resolved and found in each.')
  .argument('[name...]', 'part of a name (default: all)')
  .option('--clones <dir>', 'a folder of their clones (default: $EDGEPLANE_CLONES)')
  .option('--keep <dir>', "write each one's graph, wire and deployed there, to compare two builds with diff")
  .action(main)
  .parse();
