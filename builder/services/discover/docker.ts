// Turns each use of a Dockerfile into a clue about a folder, and leaves out the images that are no service.
import { remembered } from '../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import { nameOf, type Repository, resolvePath } from '../../ops/repository/repository.ts';
import type { Clue, DockerClue } from './clue.ts';
import { type Stage, stagesBehind, stagesOf } from './dockerfile.ts';
import { Folders, GATHERS, isWithin } from './folder.ts';
import { imagesIn, isCode, liesAside, nameOfImage, namesTool, plain, withoutFlavour } from './names.ts';
import type { Packages } from './packages.ts';

const DOCKERFILE = /(?:^|\/)(?:([^/]+)[._-])?(?:docker|container)file(?:[._-]([^/]+))?$/i;
const NOT_DOCKERFILE =
  /\.(?:dockerignore|md|txt|j2|tm?pl|template|in|[jt]sx?|go|py|rs|java|cs|rb|sh|json|ya?ml|snap|bak)$/i;
/** A build argument with no value that chooses what is built, as in `WORKDIR /src/$SERVICE`. */
const CHOOSES =
  /(?:\/|^|(?:--filter|--bin|prune|-pl?)[ =])\$\{?\w*(?:SERVICE|SVC|APP|PROJECT|MODULE|PACKAGE|COMPONENT|ARTIFACT|JAR)(?!_?(?:VERSION|HOME|USER))/i;

/** Beside a package's manifest the argument may be only a file's name, so there it must stand for a folder. */
const CHOOSES_FOLDER = /^(?:\.\/|COPY .*)?\$[\w{}]+\/|\b(?:cmd|apps|services|packages)\/\$|(?:--filter|prune)[ =]\$/;

const STORE =
  /^(?:postgres(?:ql)?|postgis|pgvector|timescaledb|mysql(?:-server)?|mariadb|mongo(?:db)?|redis|valkey|memcached|cassandra|cockroach|clickhouse(?:-server)?|neo4j|couchdb|influxdb|(?:elastic|open)search|rabbitmq|(?:cp-)?kafka|nats|minio)$/;

const qualifierOf = (dockerfile: string): string =>
  DOCKERFILE.exec(dockerfile)?.slice(1).filter(Boolean).join('-') ?? '';

export class Docker {
  private readonly parsed = new Map<string, Stage[]>();
  private readonly folders: Folders;

  constructor(
    private readonly repository: Repository,
    private readonly packages: Packages,
  ) {
    this.folders = new Folders(repository, packages);
  }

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
    const names = [target, qualifier, nameOf(home), clue.name ?? '', ...(clue.images ?? []).map(nameOf)];
    const hints = names.map((name) => plain(withoutFlavour(name))).filter(Boolean);
    const started = `${build.command ?? ''} ${stages.find(({ starts }) => starts)?.starts ?? ''}`;
    const folder = this.folders.of({ home, context, copied, commands, started, hints, mounted: build.mounted ?? [] });
    const chosen = [...written, ...commands].filter((text) => CHOOSES.test(text));
    const isTemplate =
      !clue.workload && chosen.some((text) => !this.packages.files.has(home) || CHOOSES_FOLDER.test(text));
    if (liesAside(`${folder}/`) || (isTemplate && [context, home, this.packages.around(home)].includes(folder)))
      return undefined;

    // A database's image beside a service's code, none of which it takes, is a part of that service's set-up.
    const isLeftOut = (file: string): boolean => isCode(file) && !copied.some((path) => isWithin(file, path));
    const isStore = stages.every(({ from }) => STORE.test(nameOfImage(from) ?? ''));
    if (isStore && this.repository.tree.under(folder).some(isLeftOut)) return undefined;

    // The stage counts only where another stage of the file starts something else.
    const starters = new Set(
      all.filter(({ name, starts }) => starts && withoutFlavour(name) && !namesTool(name)).map(({ starts }) => starts),
    );
    const own = withoutFlavour(`${qualifier} ${starters.size > 1 ? target : ''}`);
    const isFolders = plain(nameOf(folder) || (this.repository.names[0] ?? '')).includes(plain(own));
    const sources = [dockerfile, ...copied].filter((path) => !isWithin(folder, path));
    const bases = stages.flatMap(({ from }) => (all.some(({ name }) => name === from) ? [] : imagesIn(from)));
    return {
      ...clue,
      folder,
      process: clue.process ?? (isFolders || this.isOtherBuild(dockerfile, stages) ? undefined : own),
      sources,
      bases,
      variables: stages.toReversed().flatMap(({ variables }) => variables),
      started: started.trim().replace(/\s+/g, ' '),
    };
  }

  /**
   * Whether a file such as `Dockerfile-wildfly` is only another build of the plain `Dockerfile` beside it. That is so if
   * both start nothing and copy the same, or if they pack one web archive, which is one program in any server.
   */
  private isOtherBuild(dockerfile: string, stages: readonly Stage[]): boolean {
    const main = resolvePath(folderOf(dockerfile), 'Dockerfile');
    if (!main || main === dockerfile || !this.repository.tree.has(main)) return false;
    const usual = stagesBehind(this.stages(main), '');
    const [own, theirs] = [stages.flatMap(({ copies }) => copies), usual.flatMap(({ copies }) => copies)];
    const archive = theirs.find((path) => path.endsWith('.war'));
    if (archive) return own.some((path) => path === archive || /^(?:\.\/)?src\/?$/.test(path));
    const isIdle = ![...stages, ...usual].some(({ starts }) => starts);
    return isIdle && own.length > 0 && own.join() === theirs.join();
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
    return score(best) > 0 || this.folders.holdsCode(home) || !GATHERS.test(home)
      ? best
      : (this.packages.around(home) ?? '');
  }
}
