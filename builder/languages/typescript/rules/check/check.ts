import { sum } from '../../../../../src/common/collections.ts';
import { folderOf } from '../../../../../src/common/paths.ts';
import { sha256Of } from '../../../../common/checksums.ts';
import { importsOf } from '../../../../facts/packed.ts';
import type { CheckMeans, ExactBinding, Linker, Position, Sym, Unit } from '../../../../link/api.ts';
import type { Tree } from '../../../../source/tree.ts';
import { COMPONENT_FILE, PAGE_FILE } from '../../front/vocabulary.ts';
import type { Resolver } from '../project/resolver.ts';
import type { Answer, Job } from './protocol.ts';
import { type Limits, type Outcome, supervise } from './supervise.ts';

export interface Project {
  tree: Tree;
  linker: Linker;
  resolver: Resolver;
  units: readonly Unit[];
  answered?: CheckMeans['answered'];
}

export const LIMITS: Limits = { text: 40_000_000, work: 3_000_000, seconds: 120, megabytes: 3072 };

/** The compiler cannot read a component's file, or a page. */
export const isScript = ({ path }: Unit): boolean => !COMPONENT_FILE.test(path) && !PAGE_FILE.test(path);

/** Whether a file declares globals or adds to another module, so that it matters without being imported. */
const isAmbient = ({ path, facts: { decls } }: Unit): boolean =>
  (/\.d\.[cm]?ts$/.test(path) && decls[0]?.extra?.script !== undefined) ||
  decls.some(({ extra }) => extra?.global || extra?.augments !== undefined);

/** The files with questions and all that they import, for as long as those fit the cap on text. */
function jobOf({ tree, linker, resolver, units }: Project, questions: Map<Unit, number[]>, limits: Limits): Job {
  const job: Job = { files: [], resolutions: [], questions: [], work: limits.work };
  const included = new Set<Unit>();
  const resolutions = new Map<string, Job['resolutions'][number]>();
  let size = 0;
  const include = (start: Unit): boolean => {
    const reached = new Set(included.has(start) ? [] : [start]);
    const files: Job['files'] = [];
    const links: Job['resolutions'] = [];
    for (const { path, facts } of reached) {
      files.push([path, tree.text(path) ?? '']);
      for (const specifier of importsOf(facts)) {
        const found = resolver.resolve(specifier, path);
        const unit = found && 'file' in found ? linker.unit(found.file) : undefined;
        if (unit?.language !== start.language || !isScript(unit)) continue;
        links.push([folderOf(path), specifier, unit.path]);
        if (!included.has(unit)) reached.add(unit);
      }
    }
    size += sum(files.map(([, text]) => text.length));
    if (size > limits.text) return false;
    for (const unit of reached) included.add(unit);
    for (const file of files) job.files.push(file);
    for (const link of links) resolutions.set(`${link[0]}\0${link[1]}`, link);
    return true;
  };
  units.filter((unit) => !unit.library && isScript(unit) && isAmbient(unit)).every(include);
  for (const [unit, offsets] of questions) {
    if (!include(unit)) break;
    job.questions.push([unit.path, offsets]);
  }
  return { ...job, resolutions: [...resolutions.values()] };
}

/** A union's member has a declaration for each option, and binds only where they are one node. */
function bindingsOf(linker: Linker, answers: readonly Answer[]): ExactBinding[] {
  const known = new Map<string, Sym | undefined>();
  const nodeAt = ({ file, at }: Position): Sym | undefined => {
    const place = `${at} ${file}`;
    if (!known.has(place)) {
      const unit = linker.unit(file);
      const id = unit?.facts.decls.findIndex((decl) => decl.at === at) ?? -1;
      known.set(place, id < 0 ? undefined : unit?.symbol(id).whole);
    }
    return known.get(place);
  };
  return answers.flatMap(({ site, declarations, derived, external }): ExactBinding[] => {
    if (external) return [{ site, target: { external }, by: 'checker' }];
    const [node, ...others] = new Set(declarations.map(nodeAt).filter((found) => found || derived));
    const at = others.length ? undefined : node?.decl.at;
    return node && at !== undefined ? [{ site, target: { file: node.unit.path, at }, by: 'checker' }] : [];
  });
}

/** The compiler sees nothing but its job, so it need not run on the same one twice, unless something stopped it. */
async function outcomeOf(job: Job, limits: Limits, answered: Project['answered']): Promise<Outcome> {
  const key = sha256Of(JSON.stringify(job));
  const outcome = (answered?.before?.get(key) as Outcome | undefined) ?? (await supervise(job, limits));
  if (!outcome.stopped) answered?.now.set(key, outcome);
  return outcome;
}

/** Asks the TypeScript compiler what the names at these offsets mean. */
export async function ask(
  project: Project,
  questions: Map<Unit, number[]>,
  limits = LIMITS,
): Promise<{ bindings: ExactBinding[]; notes: string[] }> {
  const total = sum([...questions.values()].map(({ length }) => length));
  if (total === 0) return { bindings: [], notes: [] };
  const job = jobOf(project, questions, limits);
  const outcome = job.questions.length ? await outcomeOf(job, limits, project.answered) : undefined;
  const left = total - (outcome?.asked ?? 0);
  const why = outcome?.stopped ?? `their files and imports exceed ${limits.text / 1e6} MB`;
  const notes = left ? [`The TypeScript checker left ${left} of ${total} open sites unasked: ${why}.`] : [];
  return { bindings: bindingsOf(project.linker, outcome?.answers ?? []), notes };
}
