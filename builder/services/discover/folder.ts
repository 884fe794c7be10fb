// Works out which folder a use of a Dockerfile builds. The context seldom says: a monorepo builds every image from its
// root. So the evidence is, in order, the folder that the Dockerfile lies in, the package that its commands start or
// build, what it copies, and what is mounted into it.
import { upFrom } from '../../../src/common/paths.ts';
import { nameOf, type Repository } from '../../ops/repository/repository.ts';
import { isCode, liesAside, plain } from './names.ts';
import type { Packages } from './packages.ts';
import { programsIn } from './programs.ts';

export interface Use {
  /** The folder that the Dockerfile lies in. */
  home: string;
  context: string;
  /** The command that the container starts with. */
  started: string;
  commands: readonly string[];
  copied: readonly string[];
  mounted: readonly string[];
  /** The names of its stage, file, folder and Compose service, as `plain` spells them. */
  hints: readonly string[];
}

/** A folder that holds Dockerfiles for code that lies elsewhere. */
export const GATHERS =
  /(?:^|\/)\.?(?:docker(?:files?)?|containers?|images|build|deploy(?:ments?)?|compose|infra|ops|packaging)(?:\/|$)/i;

export const isWithin = (path: string, folder: string): boolean => !folder || `${path}/`.startsWith(`${folder}/`);

export class Folders {
  constructor(
    private readonly repository: Repository,
    private readonly packages: Packages,
  ) {}

  holdsCode(path: string): boolean {
    return this.packages.files.has(path) || isCode(path) || this.repository.tree.under(path).some(isCode);
  }

  of(use: Use): string {
    const { home, context, copied } = use;
    const { packages } = this;
    const isHome = packages.files.has(home) || (home !== '' && !GATHERS.test(nameOf(home)) && this.holdsCode(home));
    if (isHome && home !== context && isWithin(home, context)) return home;
    const named = (lines: readonly string[]): string[] => lines.flatMap((line) => programsIn(line, context, packages));
    const mounted = copied.some((path) => this.holdsCode(path))
      ? []
      : use.mounted.filter((path) => packages.files.has(path));
    const found =
      this.pick(use, named([use.started])) ??
      this.pick(use, named(use.commands)) ??
      this.copiedBy(
        use,
        copied.filter((path) => path !== context && (isHome || !home || !isWithin(path, home))),
      ) ??
      this.pick(use, mounted);
    if (found !== undefined) return found;
    // An image of someone else's program with our configuration, such as a database's, is a service of its own folder.
    if (!isHome && copied.length && copied.every((path) => isWithin(path, home))) return home;
    if (copied.length) return context;
    // With nothing of the tree copied, it takes a build's output, from the package around it.
    return GATHERS.test(home) && !isHome ? (packages.around(home) ?? context) : home;
  }

  /** The one that is named as the image is, or else the only one that no other holds or depends on. */
  private pick({ context, hints }: Use, found: readonly string[]): string | undefined {
    const folders = [...new Set(found)].filter(
      (folder) => !liesAside(`${folder}/`) && !this.isFrontEndOf(context, folder),
    );
    const hinted = hints.map((hint) => folders.filter((folder) => plain(nameOf(folder)) === hint));
    const isPartOf = (folder: string, other: string): boolean =>
      (other !== folder && isWithin(folder, other)) || this.packages.sourcesOf(other).includes(folder);
    const outer = folders.filter((folder) => !folders.some((other) => isPartOf(folder, other)));
    return [...hinted, outer].find((some) => some.length === 1)?.[0];
  }

  /** A stage that bundles a front end for the server around it does not make the front end the service. */
  private isFrontEndOf(context: string, folder: string): boolean {
    const isNpm = (file: string): boolean => nameOf(file) === 'package.json';
    const [outer = [], inner] = [context, folder].map((each) => this.packages.files.get(each));
    return folder !== context && isWithin(folder, context) && !outer.every(isNpm) && (inner?.every(isNpm) ?? false);
  }

  private copiedBy(use: Use, paths: readonly string[]): string | undefined {
    const { context, copied, hints } = use;
    const { packages } = this;
    const isHinted = (folder: string): boolean => hints.includes(plain(nameOf(folder)));
    const inner = paths
      .flatMap((path) => packages.around(path) ?? [])
      .filter((folder) => !upFrom(context).includes(folder));
    const code = paths.filter((path) => !this.repository.tree.has(path) && this.holdsCode(path));
    // Where the context's own code is copied, what else is copied is a part of it.
    const isWhole =
      packages.files.has(context) &&
      (copied.includes(context) || code.some((path) => packages.around(path) === context));
    if (isWhole)
      return this.pick(use, [...inner, ...code.filter((path) => packages.go.isProgram(path))].filter(isHinted));
    const [only, other] = code.filter((path) => !code.some((above) => above !== path && isWithin(path, above)));
    return (
      this.pick(use, inner) ??
      code.find(isHinted) ??
      (other === undefined && !inner.length && use.home !== context ? only : undefined)
    );
  }
}
