// Sets `uses` against `git grep -nw` on real applications: which lines it loses, how many it binds, and how long it is.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import type { DigestReport } from '../builder/digest/index.ts';
import type { GraphEdge, GraphNode } from '../builder/graph/graph.ts';
import { languageOf } from '../builder/languages/index.ts';
import { type AnswerSource, storeScope, storeSource } from '../cli/common/source.ts';
import { compareText, groupBy, remembered, sum } from '../src/common/collections.ts';
import type { UseRow } from '../src/verbs/uses/rows.ts';
import { uses } from '../src/verbs/uses.ts';
import { edgeplane } from './accuracy/edgeplane.ts';
import { cloneOf, type Pin } from './clones.ts';
import { APPLICATIONS } from './field/applications.ts';
import { evenly, printHeader, printRow, seededOrder, wholeNumber } from './report.ts';
import { proseTest } from './uses/code.ts';
import { grepAll, readTexts } from './uses/grep.ts';
import { Judge } from './uses/judge.ts';

interface Flags {
  clones?: string;
  seed: number;
  count: number;
  open: number;
}

/** The labels of what is not code: files, packages, and the parts of markup, styles and settings. */
const NOT_CODE = new Set(['Module', 'Package', 'Element', 'Rule', 'Table', 'Key', 'UnresolvedRef']);
/** A name with this many lines of grep is a common one. */
const COMMON_LINES = 50;

const isCode = ({ label, extraLabels, properties: { name = '' } }: GraphNode): boolean =>
  !NOT_CODE.has(label) && !extraLabels.includes('External') && /^[\p{ID_Continue}$#]+$/u.test(name);

/** A row in a file that a front end reads as code. */
function isInSource({ file }: UseRow): boolean {
  const language = languageOf(file);
  return !!language && !language.outlineOnly && !/\.(html?|s?css|toml|proto)$/.test(file);
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;

async function rowsOf(source: AnswerSource, name: string, cursor?: string): Promise<UseRow[]> {
  const page = JSON.parse((await source.ask(uses, 'app', { name, cursor }, 'json')).body);
  return [...page.rows, ...(page.cursor ? await rowsOf(source, name, page.cursor) : [])];
}

/** Prints an application's row, and gives the lines to print below the table. */
async function measure(pin: Pin, store: string, flags: Flags): Promise<string[]> {
  const [repository, commit] = pin;
  const clone = cloneOf(pin, flags.clones);
  const options = ['--rev', commit, '--store', store, '--plane', 'app', '--history-text', '0', '--json', '--quiet'];
  const { skipped }: DigestReport = JSON.parse(edgeplane('digest', clone, ...options));
  const unstored = new Set(
    skipped.filter(({ reason }) => /secret|withheld|large/i.test(reason)).map(({ path }) => path),
  );
  const exported = edgeplane('export', 'graph', '--store', store).trim().split('\n');
  const records: (GraphNode | GraphEdge)[] = exported.map((line) => JSON.parse(line));
  const nodes = records.filter((record) => 'key' in record);
  const source = storeSource(await storeScope(store));
  const chosen = seededOrder(nodes.filter(isCode), ({ key }) => key, flags.seed).slice(0, flags.count);
  const grepped = grepAll(clone, commit, [...new Set(chosen.map(({ properties }) => properties.name as string))]);
  const files = new Set([...grepped.values()].flat().map(({ file }) => file));
  const edges = records.filter((record) => 'src' in record);
  const texts = readTexts(clone, commit, [...files]);
  const judge = new Judge(texts, nodes, edges);
  const proseTests = new Map<string, ReturnType<typeof proseTest>>();

  const [lost, open, ratios, common, shares]: [string[], string[], number[], number[], number[]] = [[], [], [], [], []];
  const [inSource, inCode]: [UseRow[], UseRow[]] = [[], []];
  let [lines, withheld] = [0, 0];
  for (const node of chosen) {
    const name = node.properties.name as string;
    const [found, rows] = [grepped.get(name) ?? [], await rowsOf(source, node.key)];
    const listed = new Set(rows.map(({ file, line }) => `${file}:${line}`));
    for (const { file, line } of found) {
      if (listed.has(`${file}:${line}`) || (await judge.excuses(node, file, line))) continue;
      if (unstored.has(file)) withheld++;
      else lost.push(`lost  ${repository}  ${node.key}  ${file}:${line}`);
    }
    lines += found.length;
    const own = rows.filter(isInSource);
    for (const row of own) {
      inSource.push(row);
      const isProse = await remembered(proseTests, row.file, () => proseTest(row.file, texts.get(row.file) ?? ''));
      const where = isProse(name, row.line) ? 'prose' : 'code';
      if (where === 'code') inCode.push(row);
      if (row.evidence !== 'bound')
        open.push(`${row.evidence} in ${where}  ${name}  ${row.file}:${row.line}  ${row.text.trim().slice(0, 140)}`);
    }
    if (own.length) shares.push(own.filter(({ evidence }) => evidence === 'bound').length / own.length);
    if (found.length === 0) continue;
    // With the largest budget, an answer is not shorter merely because it was cut.
    const { body } = await source.ask(uses, 'app', { name: node.key, budget: 1_000_000 }, 'text');
    const ratio = (body.length + 1) / sum(found.map(({ length }) => length));
    ratios.push(ratio);
    if (found.length >= COMMON_LINES) common.push(ratio);
  }
  const byEvidence = groupBy(inSource, ({ evidence }) => evidence);
  printRow([
    repository,
    ...[chosen.length, lines, lost.length, withheld, inSource.length].map(String),
    ...(['bound', 'unresolved', 'text'] as const).map((each) =>
      percent(byEvidence.get(each)?.length ?? 0, inSource.length),
    ),
    String(inCode.length),
    percent(inCode.filter(({ evidence }) => evidence === 'bound').length, inCode.length),
    percent(sum(shares), shares.length),
    median(ratios).toFixed(2),
    common.length ? `${median(common).toFixed(2)} of ${common.length}` : 'none',
  ]);
  if (lost.length) process.exitCode = 1;
  return [...lost, ...evenly(open.sort(compareText), flags.open)];
}

async function main(names: string[], flags: Flags): Promise<void> {
  const chosen = APPLICATIONS.filter(([name]) => names.length === 0 || names.some((part) => name.includes(part)));
  if (chosen.length === 0) throw new Error(`No application's name holds ${names.join(' or ')}.`);
  for (const pin of chosen) cloneOf(pin, flags.clones);
  printHeader([
    ...['Application', 'Symbols', 'Lines of grep', 'Lost', 'Withheld', 'Rows in source', 'Bound', 'Unresolved', 'Text'],
    ...['Rows in code', 'Bound in code', 'Bound, mean by symbol', 'Median length over grep', 'For common names'],
  ]);
  const details: string[][] = [];
  for (const pin of chosen) {
    const store = mkdtempSync(join(tmpdir(), 'edgeplane-uses-'));
    try {
      details.push(await measure(pin, store, flags));
    } finally {
      rmSync(store, { recursive: true, force: true });
    }
  }
  for (const line of details.flat()) console.log(line);
}

await new Command('npm run bench:uses --')
  .description('Compares uses with git grep -nw for seeded symbols of pinned applications. It fails if a line is lost.')
  .argument('[name...]', 'part of a name (default: all)')
  .option('--clones <dir>', 'a folder of their clones (default: $EDGEPLANE_CLONES)')
  .option('--seed <n>', 'chooses the symbols', wholeNumber, 1)
  .option('--count <n>', 'symbols in each application', wholeNumber, 200)
  .option('--open <n>', 'print this many rows of source that are not bound', wholeNumber, 0)
  .action(main)
  .parseAsync();
