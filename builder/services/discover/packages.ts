// The packages of a tree in every ecosystem, and which of them each one is built from.
import { append, groupBy, remembered } from '../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import { readCargo } from '../../manifests/cargo.ts';
import { readComposer } from '../../manifests/composer.ts';
import { readDotnetProjects } from '../../manifests/csproj.ts';
import { readGoModules } from '../../manifests/go-mod.ts';
import { readGradle } from '../../manifests/gradle.ts';
import type { Manifest } from '../../manifests/manifest.ts';
import { readMaven } from '../../manifests/maven.ts';
import { npmManifest } from '../../manifests/npm.ts';
import { readPythonProjects } from '../../manifests/python.ts';
import { isForeign, type Repository, resolvePath } from '../../ops/repository/repository.ts';
import { GoPrograms } from './go.ts';

const MANIFEST =
  /(?:^|\/)(?:package\.json|deno\.jsonc?|go\.mod|pom\.xml|build\.(?:gradle(?:\.kts)?|sbt)|Cargo\.toml|[^/]+\.[cf]sproj|pyproject\.toml|setup\.(?:py|cfg)|Pipfile|requirements\.txt|Gemfile|composer\.json|mix\.exs)$/;

/** The digest reports a broken manifest where it reads the code. */
const ignore = (): void => {};
const rooted = (folder: string): string => (folder === '.' ? '' : folder);

interface Links {
  manifests: Manifest[];
  byName: Map<string, Manifest[]>;
  /** For each package's folder, the folders of those that it depends on. */
  needs: Map<string, string[]>;
}

export class Packages {
  /** The manifests in each folder that has one. */
  readonly files: ReadonlyMap<string, string[]>;
  private links: Links | undefined;
  private programs: GoPrograms | undefined;
  private readonly closures = new Map<string, string[]>();

  constructor(private readonly repository: Repository) {
    this.files = groupBy(repository.find(MANIFEST), folderOf);
  }

  get manifests(): Manifest[] {
    return this.linked().manifests;
  }

  get go(): GoPrograms {
    this.programs ??= new GoPrograms(this.repository.tree, readGoModules(this.repository.tree, ignore));
    return this.programs;
  }

  /** The folder of the nearest package at or above a path. */
  around(path: string): string | undefined {
    return upFrom(path).find((folder) => this.files.has(folder));
  }

  /** The folders of the packages that a build tool would know by this name, with or without its scope or group. */
  named(name: string): string[] {
    return [
      ...new Set(
        this.linked()
          .byName.get(name)
          ?.map(({ file }) => folderOf(file)),
      ),
    ];
  }

  /** The folders that the package or Go program in a folder is built from, at any depth. */
  sourcesOf(folder: string): string[] {
    return remembered(this.closures, folder, () => {
      const found = new Set([folder]);
      if (this.files.size > 1)
        for (const each of found) for (const to of this.linked().needs.get(each) ?? []) found.add(to);
      const imported = this.files.has(folder) ? [] : this.go.importedBy(folder);
      return [...found, ...imported].filter((each) => each !== folder);
    });
  }

  private linked(): Links {
    if (this.links) return this.links;
    const { tree } = this.repository;
    const [dotnet, cargo, { modules }] = [readDotnetProjects(tree, ignore), readCargo(tree, ignore), this.go];
    const linkedByName = [
      ...this.repository.find(/(?:^|\/)package\.json$/).map((file) => npmManifest(file, tree.text(file) ?? '')),
      ...readComposer(tree, ignore),
      ...readMaven(tree, ignore),
      ...readGradle(tree, ignore),
      ...readPythonProjects(tree, ignore).flatMap(({ manifest }) => manifest ?? []),
      ...modules.flatMap(({ manifest }) => manifest ?? []),
    ].filter(({ file }) => !isForeign(file));
    const needs = new Map<string, string[]>();
    const published = groupBy(linkedByName, ({ ecosystem, name }) => `${ecosystem} ${name}`);
    for (const { file, ecosystem, dependencies } of linkedByName) {
      // A parent pom's folder holds every module, and a front end's bundler takes in its development dependencies.
      for (const { name, version } of dependencies.filter(({ scope }) => scope !== 'test' && scope !== 'build')) {
        const path = /^(?:file|link):(.*)/.exec(version ?? '')?.[1];
        const [only, other] = published.get(`${ecosystem} ${name}`) ?? [];
        const to = path ? resolvePath(folderOf(file), path) : only && !other ? folderOf(only.file) : undefined;
        if (to !== undefined) append(needs, folderOf(file), to);
      }
    }
    for (const { folder, replaces } of modules)
      for (const [, to] of replaces) append(needs, rooted(folder), rooted(to));
    for (const { manifest, references } of dotnet)
      for (const to of references) append(needs, folderOf(manifest.file), folderOf(to));
    for (const { file, dependencies } of cargo)
      for (const { folder, scope } of dependencies)
        if (folder !== undefined && scope !== 'dev') append(needs, folderOf(file), rooted(folder));
    const manifests = [...linkedByName, ...cargo, ...dotnet.map(({ manifest }) => manifest)];
    const byName = new Map<string, Manifest[]>();
    for (const manifest of manifests)
      for (const name of new Set([manifest.name, manifest.name?.split(/[/:]/).at(-1)]))
        if (name) append(byName, name, manifest);
    this.links = { manifests, byName, needs };
    return this.links;
  }
}
