import { posix } from 'node:path';
import { messageOf } from '../../../src/common/errors.ts';
import { matcher } from '../../settings/patterns.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Problem, Tree } from '../../source/tree.ts';
import { Mapping, type Value } from '../values/value.ts';
import { inFile, parseYaml } from '../values/yaml.ts';
import { Files, type OtherEntries } from './files.ts';
import { DEFAULT_REVISIONS } from './revisions.ts';

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const within = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

/** The rest of a path that lies in `folder`. */
export const relativeTo = (folder: string, path: string): string => path.slice(folder ? folder.length + 1 : 0);

/** A path as a manifest in `folder` wrote it; undefined if it leaves the commit. */
export function resolvePath(folder: string, written: string): string | undefined {
  if (/^(?:[/~]|[a-z][\w+.-]*:|git@)/i.test(written)) return undefined;
  const path = posix.join(folder || '.', written).replace(/\/$/, '');
  if (path === '..' || path.startsWith('../')) return undefined;
  return path === '.' ? '' : path;
}

/** A URL may carry a password before its host, or a token in its query. */
export const withoutCredentials = (url: string): string => url.replace(/\/\/[^/]*@/, '//').replace(/\?.*/s, '');

/** Manifests in such folders are a test's input or someone else's. They are read only where another names them. */
export const isForeign = (path: string): boolean =>
  /(?:^|\/)(?:node_modules|vendor|testdata|_*fixtures_*)\//.test(path);

/** Parsed files are kept for their next reader until their texts come to this many characters. */
const MAX_KEPT = 8_000_000;

export interface Commit {
  /** The commit's files, including the withheld ones such as `.env` and `*.tfvars`. */
  tree: Tree;
  others?: OtherEntries | undefined;
  /** The plane's name, then any other that the repository goes by: Argo CD and Flux name it by URL. */
  names: readonly string[];
  /** The branches and tags that stand for this commit, with `HEAD` if the default branch does. */
  revisions?: readonly string[] | undefined;
  /** The size of the largest Terraform file or template that is parsed. */
  largestParsed?: number | undefined;
  /** What edgeplane.toml says of manifests. */
  settings?: Pick<Settings, 'manifests' | 'environments'> | undefined;
}

/** The commit, as manifests see it. Nothing else can be read through it. */
export class Repository {
  readonly tree: Files;
  /** What a URL of this repository may end in. */
  readonly names: readonly string[];
  private readonly parsed = new Map<string, { documents: Value[]; size: number }>();
  /** Whether edgeplane.toml ignores a manifest. One that is ignored is read only where another names it. */
  readonly ignores: (path: string) => boolean;
  private readonly environments: [name: string, holds: (path: string) => boolean][];
  private kept = 0;
  private readonly broken = new Set<string>();
  private readonly reported = new Map<string, Problem>();

  constructor(private readonly commit: Commit) {
    this.tree = new Files(commit.tree, commit.others);
    this.names = commit.names;
    const { manifests, environments = {} } = commit.settings ?? {};
    // Terraform starts from a folder, which a pattern that ends in `/` fits too.
    const fitting = (patterns: readonly string[]): ((path: string) => boolean) => {
      const fits = matcher(patterns);
      return (path) => patterns.length > 0 && path !== '' && fits(this.tree.has(path) ? path : `${path}/`);
    };
    this.ignores = fitting(manifests?.ignore ?? []);
    this.environments = Object.entries(environments).map(([name, patterns]) => [name, fitting(patterns)]);
  }

  /** The first environment of edgeplane.toml that lists a manifest. */
  namedEnvironment(path: string): string | undefined {
    return this.environments.find(([, holds]) => holds(path))?.[0];
  }

  get problems(): Problem[] {
    return [...this.reported.values()];
  }

  /** The same commit, for work whose problems are not to be reported. */
  quiet(): Repository {
    return Object.assign(Object.create(this), { reported: new Map() });
  }

  report(path: string, reason: string): void {
    this.reported.set(`${path}\0${reason}`, { path, reason });
  }

  /** A failure costs only this piece of work, and is reported against `path`. */
  attempt<T>(path: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.report(path, error instanceof RangeError ? 'it nests too deeply or grows too large' : messageOf(error));
      return undefined;
    }
  }

  /** Where a path leads once links are followed, which is the file to edit. */
  real(path: string): string {
    return this.tree.real(path) ?? path;
  }

  /** The files whose names fit and whose text passes every test. It parses nothing. */
  find(name: RegExp, ...tests: RegExp[]): string[] {
    return this.tree.paths.filter((path) => {
      if (!name.test(path) || isForeign(path) || this.ignores(path)) return false;
      return tests.every((test) => this.tree.holds(path, test));
    });
  }

  /** A file's text. Undefined if it is absent, or unreadable, which is reported. */
  text(path: string): string | undefined {
    const text = this.tree.text(path);
    if (text === undefined && this.tree.has(path)) this.report(path, this.tree.whyUnreadable(path));
    return text;
  }

  /** The text of a file for a parser that has no limit of its own. One that is too large is reported. */
  source(path: string): string | undefined {
    const text = this.text(path);
    if (text === undefined || text.length <= (this.commit.largestParsed ?? Infinity)) return text;
    return void this.report(path, 'it is larger than max_parse_size');
  }

  /** A file's YAML or JSON documents, shared among callers. Undefined if it is absent, or broken, which is reported. */
  documents(path: string): Value[] | undefined {
    const real = this.real(path);
    if (this.broken.has(real)) return undefined;
    const known = this.parsed.get(real);
    if (known) return known.documents;
    const text = this.text(path);
    if (text === undefined) return undefined;
    for (const [oldest, { size }] of this.parsed) {
      if (this.kept + text.length <= MAX_KEPT) break;
      this.parsed.delete(oldest);
      this.kept -= size;
    }
    const documents = this.attempt(real, () => parseYaml(text, inFile(real)));
    if (!documents) return void this.broken.add(real);
    this.parsed.set(real, { documents, size: text.length });
    this.kept += text.length;
    return documents;
  }

  /** The documents of a file of settings, where anything but keys and values is broken. */
  mappings(path: string): Mapping[] | undefined {
    const documents = this.documents(path)?.filter((document) => document !== null);
    if (!documents || documents.every((document) => document instanceof Mapping)) return documents;
    return void this.report(path, 'it must hold keys and values, and holds a list or bare text');
  }

  /** The first document of a file of settings. An empty file is an empty mapping. */
  mapping(path: string): Mapping | undefined {
    const mappings = this.mappings(path);
    return mappings && (mappings[0] ?? new Mapping());
  }

  isOwnUrl(url: string): boolean {
    const name = withoutCredentials(url)
      .replace(/(?:\.git)?\/*$/, '')
      .split(/[/:]/)
      .at(-1);
    return this.names.some((own) => own.toLowerCase() === name?.toLowerCase());
  }

  /** Why a tool that follows this revision may see other files than the commit's, if it may. */
  revisionDoubt(revision: string | undefined): string | undefined {
    const name = revision?.replace(/^refs\/(?:heads|tags)\//, '') || 'HEAD';
    if ((this.commit.revisions ?? DEFAULT_REVISIONS).includes(name)) return undefined;
    return `it follows ${name === 'HEAD' ? 'the default branch' : `the revision ${revision}`}, not this commit`;
  }
}
