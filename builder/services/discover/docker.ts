// Works out which folder a use of a Dockerfile builds. The context seldom says: a monorepo builds every image from its
// root. So the evidence is, in order, the folder that the Dockerfile lies in, the package that its commands build or
// start, and what it copies.
import { remembered } from '../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import { nameOf, type Repository, resolvePath } from '../../ops/repository/repository.ts';
import type { Clue, DockerClue } from './clue.ts';
import { type Stage, stagesBehind, stagesOf } from './dockerfile.ts';
import { imagesIn, liesAside, namesTool, plain, withoutFlavour } from './names.ts';
import type { Packages } from './packages.ts';
import { programsIn } from './programs.ts';

const DOCKERFILE = /(?:^|\/)(?:([^/]+)[._-])?(?:docker|container)file(?:[._-]([^/]+))?$/i;
const NOT_DOCKERFILE =
  /\.(?:dockerignore|md|txt|j2|tm?pl|template|in|[jt]sx?|go|py|rs|java|cs|rb|sh|json|ya?ml|snap|bak)$/i;
const GATHERS =
  /(?:^|\/)\.?(?:docker(?:files?)?|containers?|images|build|deploy(?:ments?)?|compose|infra|ops|packaging)(?:\/|$)/i;
const CODE = /\.(?:[cm]?[jt]sx?|py|go|java|kt|cs|rs|rb|php|exs?|cc|cpp|c)$/;

const isWithin = (path: string, folder: string): boolean => !folder || `${path}/`.startsWith(`${folder}/`);
const qualifierOf = (dockerfile: string): string =>
  DOCKERFILE.exec(dockerfile)?.slice(1).filter(Boolean).join('-') ?? '';

export class Docker {
  private readonly parsed = new Map<string, Stage[]>();

  constructor(
    private readonly repository: Repository,
    private readonly packages: Packages,
  ) {}

  /** The uses of the Dockerfiles that nothing else speaks of: one for each last stage that starts a program. */
  unused(used: ReadonlySet<string>): DockerClue[] {
    const files = this.repository.find(DOCKERFILE).filter((file) => !used.has(file) && !NOT_DOCKERFILE.test(file));
    return files.flatMap((dockerfile) => {
      const stages = this.stages(dockerfile);
      const isLast = ({ name }: Stage): boolean => !stages.some(({ from, needs }) => [from, ...needs].includes(name));
      const targets = stages.filter((stage) => stage.starts && isLast(stage) && !namesTool(stage.name));
      const names = targets.length > 1 ? targets.map(({ name }) => name) : [targets[0]?.name];
      return names.map((target) => ({ file: dockerfile, build: { dockerfile, target } }));
    });
  }

  /** Undefined if the image is no service: a base for others, a tool, or a template whose arguments are not known. */
  place({ build, ...clue }: DockerClue): Clue | undefined {
    const { dockerfile, target = '' } = build;
    const qualifier = qualifierOf(dockerfile);
    if (liesAside(dockerfile) || namesTool(qualifier)) return undefined;
    const all = this.stages(dockerfile, build.args);
    const stages = stagesBehind(all, target);
    if (!stages.length || (!clue.workload && namesTool(target))) return undefined;
    const home = folderOf(dockerfile);
    const written = stages.flatMap(({ copies }) => copies);
    const context = build.context ?? this.contextOf(home, written);
    const copied = written.flatMap((path) => this.existing(context, path) ?? []);
    const isBare = !written.length && !stages.some(({ starts }) => starts) && !this.packages.files.has(home);
    const isIdle = isBare && clue.name === undefined;
    if (!clue.workload && (isIdle || (!this.packages.files.has(home) && namesTool(nameOf(home))))) return undefined;

    const commands = [...(build.command ? [build.command] : []), ...stages.flatMap((stage) => stage.commands)];
    const hints = [target, qualifier, nameOf(home), clue.name ?? ''].map((name) => plain(withoutFlavour(name)));
    const isTemplate = [...written, ...stages.map(({ starts }) => starts)].some((text) => text.includes('$'));
    const started = `${build.command ?? ''} ${stages.find(({ starts }) => starts)?.starts ?? ''}`;
    const folder = this.folderOf({ home, context, copied, commands, started, hints: hints.filter(Boolean) });
    if (liesAside(`${folder}/`)) return undefined;
    const isUnplaced = !this.packages.files.has(home) && (folder === home || folder === context);
    if (isTemplate && isUnplaced && clue.file === dockerfile && !copied.some((path) => this.holdsCode(path)))
      return undefined;

    // The stage counts only where another stage of the file starts something else.
    const starters = new Set(
      all.filter(({ name, starts }) => starts && withoutFlavour(name) && !namesTool(name)).map(({ starts }) => starts),
    );
    const own = withoutFlavour(`${qualifier} ${starters.size > 1 ? target : ''}`);
    const isFolders = plain(nameOf(folder) || (this.repository.names[0] ?? '')).includes(plain(own));
    const sources = [dockerfile, ...copied].filter((path) => !isWithin(folder, path));
    const bases = stages.flatMap(({ from }) => (all.some(({ name }) => name === from) ? [] : imagesIn(from)));
    return { ...clue, folder, process: clue.process ?? (isFolders ? undefined : own), sources, bases };
  }

  private stages(file: string, args?: Record<string, string>): Stage[] {
    const read = (): Stage[] =>
      this.repository.attempt(file, () => stagesOf(this.repository.source(file) ?? '', args)) ?? [];
    return remembered(this.parsed, `${file}\0${JSON.stringify(args ?? {})}`, read);
  }

  /** The file or folder that a COPY reads. For a pattern or a build's output, it is the nearest folder that is there. */
  private existing(context: string, written: string): string | undefined {
    const { tree } = this.repository;
    const path = resolvePath(context, written.replace(/^\/+/, '') || '.');
    if (path === undefined) return undefined;
    const found = upFrom(path).find((each) => tree.has(each) || tree.under(each).length > 0);
    return found === path || found !== context ? found : undefined;
  }

  /** The folder, at or above the Dockerfile's, from which most of its copies can be made. */
  private contextOf(home: string, written: readonly string[]): string {
    const score = (context: string): number =>
      written.filter((path) => (this.existing(context, path) ?? context) !== context).length;
    const best = upFrom(home).reduce((a, b) => (score(b) > score(a) ? b : a));
    return score(best) > 0 || this.holdsCode(home) || !GATHERS.test(home) ? best : (this.packages.around(home) ?? '');
  }

  private holdsCode(path: string): boolean {
    return this.packages.files.has(path) || [path, ...this.repository.tree.under(path)].some((file) => CODE.test(file));
  }

  private folderOf(
    use: Record<'home' | 'context' | 'started', string> & Record<'copied' | 'commands' | 'hints', string[]>,
  ): string {
    const { home, context, copied, commands, started, hints } = use;
    const { packages } = this;
    const isHome = packages.files.has(home) || (!GATHERS.test(nameOf(home)) && home !== '' && this.holdsCode(home));
    if (isHome && home !== context && isWithin(home, context)) return home;
    const pick = (found: readonly string[]): string | undefined => {
      const folders = [...new Set(found)].filter((folder) => !liesAside(`${folder}/`));
      const outer = folders.filter((folder) => !folders.some((other) => packages.sourcesOf(other).includes(folder)));
      const hinted = hints.map((hint) => folders.filter((folder) => plain(nameOf(folder)) === hint));
      return [...hinted, outer].find((some) => some.length === 1)?.[0];
    };
    // A stage that builds a front end for the server at the root does not make the front end the service.
    const ecosystem = (folder: string): string[] =>
      packages.files.get(folder)?.map((file) => file.replace(/.*[./]/, '')) ?? [];
    const isPart = (folder: string): boolean =>
      packages.files.has(folder) &&
      ecosystem(context).some((kind) => kind !== 'json' && !ecosystem(folder).includes(kind)) &&
      ecosystem(folder).every((kind) => kind === 'json');
    const named = (lines: readonly string[]): string[] =>
      lines.flatMap((line) => programsIn(line, context, packages)).filter((folder) => !isPart(folder));
    const inside = copied.filter((path) => path !== context && !(isWithin(path, home) && !isHome));
    const copiedPackages = inside
      .flatMap((path) => packages.around(path) ?? [])
      .filter((folder) => folder !== context && isWithin(folder, context) && !isPart(folder));
    const copiedCode = inside.filter((path) => !this.repository.tree.has(path) && this.holdsCode(path));
    const isApplication =
      packages.files.has(context) && copied.some((path) => path === context || packages.around(path) === context);
    const folder =
      pick(named([started])) ??
      pick(named(commands)) ??
      (isApplication && !hints.length
        ? undefined
        : pick(
            isApplication ? copiedPackages.filter((each) => hints.includes(plain(nameOf(each)))) : copiedPackages,
          )) ??
      copiedCode.find((path) => hints.includes(plain(nameOf(path)))) ??
      (packages.files.has(context) || copiedCode.length !== 1 ? undefined : copiedCode[0]);
    if (folder !== undefined) return folder;
    // An image of someone else's program with our configuration, such as a database's, is a service of its own folder.
    const isConfiguration = copied.length > 0 && copied.every((path) => isWithin(path, home)) && !isHome;
    if (isConfiguration || (home !== context && !copied.length && !GATHERS.test(home))) return home;
    return GATHERS.test(context) && !this.holdsCode(context) && !copied.length
      ? (packages.around(context) ?? context)
      : context;
  }
}
