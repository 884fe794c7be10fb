// Holds the linker against the TypeScript checker on any repository, by asking the checker about every call.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { readAndParse } from '../builder/digest/parse.ts';
import { begin } from '../builder/digest/run.ts';
import type { Site } from '../builder/facts/facts.ts';
import { languages } from '../builder/languages/index.ts';
import { typescript } from '../builder/languages/typescript/index.ts';
import { ask, LIMITS, type Project } from '../builder/languages/typescript/rules/check/check.ts';
import type { TypeScriptState } from '../builder/languages/typescript/rules/index.ts';
import { ExactTargets, link, siteTarget, type Target, type Unit } from '../builder/link/api.ts';
import { Pool } from '../builder/parse/pool.ts';
import { append } from '../src/common/collections.ts';
import { evenly, wholeNumber } from './report.ts';

async function projectAt(dir: string, cache: string | undefined): Promise<Project> {
  const store = mkdtempSync(join(tmpdir(), 'edgeplane-agreement-'));
  const run = await begin({ dir, store, cache }, new Pool());
  try {
    const { tree, parsed, stubs } = await readAndParse(run);
    const { projects } = await link(tree, parsed, { languages, frameworks: [], stubs, check: false });
    const project = (projects.get(typescript) as TypeScriptState | undefined)?.project;
    if (!project) throw new Error(`${dir} has no TypeScript or JavaScript`);
    return project;
  } finally {
    run.pool.close();
    rmSync(store, { recursive: true, force: true });
  }
}

function placeOf(target: Target | undefined): string {
  if (target?.kind === 'symbol') return `${target.symbol.unit.path}:${target.symbol.whole.decl.line}`;
  return target?.kind === 'external' ? target.key : '?';
}

function verdictOf(ours: Target, theirs: Target | undefined): string {
  if (ours.kind === 'unknown') return `${theirs?.kind === 'symbol' ? 'checker only' : 'neither'}: ${ours.reason}`;
  if (ours.kind === 'external') return theirs?.kind === 'symbol' ? 'checker only: taken as external' : 'external';
  if (!theirs) return 'linker only';
  return theirs.kind === 'symbol' && theirs.symbol.whole === ours.symbol.whole ? 'agree' : 'disagree';
}

async function main(dir: string, { samples, cache }: { samples: number; cache?: string }): Promise<void> {
  const project = await projectAt(dir, cache);
  const { linker } = project;
  const units = project.units.filter(({ library }) => !library);
  const callsOf = (unit: Unit): Site[] => unit.facts.sites.filter(([kind]) => kind === 'CALLS');
  const questions = new Map(units.map((unit) => [unit, callsOf(unit).map((site) => site[4])]));
  const { bindings, notes } = await ask(project, questions, { ...LIMITS, work: Infinity, seconds: 3_600 });
  const exact = new ExactTargets([linker]);
  for (const binding of bindings) exact.add(binding);

  const groups = new Map<string, string[]>();
  for (const unit of units) {
    for (const site of callsOf(unit)) {
      const [ours, theirs] = [siteTarget(linker, unit, site), exact.get(unit, site)?.target];
      // The checker answers `f.call()` with `Function.call`, where the edge goes to `f` on purpose.
      if (ours.kind === 'symbol' && /^\w*Function\.(?:call|apply)$/.test(placeOf(theirs))) continue;
      const line = `${unit.path}:${site[3]} ${site[5]}  ${placeOf(ours)} | ${placeOf(theirs)}`;
      append(groups, verdictOf(ours, theirs), line);
    }
  }
  for (const [verdict, lines] of [...groups].sort(([, a], [, b]) => b.length - a.length)) {
    console.log(`${String(lines.length).padStart(7)}  ${verdict}`);
    if (verdict === 'agree' || verdict === 'external') continue;
    for (const line of evenly(lines, samples)) console.log(`           ${line}`);
  }
  for (const note of notes) console.log(note);
}

await new Command('npm run bench:agreement --')
  .description("Counts a repository's calls by whether the linker and the TypeScript checker agree.")
  .argument('<dir>', 'a repository')
  .option('--samples <n>', "list n calls of each kind, with the linker's target and the checker's", wholeNumber, 0)
  .option('--cache <dir>', 'a facts cache to keep between runs')
  .action(main)
  .parseAsync();
