import { posix } from 'node:path';
import { messageOf } from '../../src/errors.ts';
import type { Problem, Tree } from '../tree.ts';
import { Mapping, type Value } from './value.ts';
import { inFile, parseYaml } from './yaml.ts';

/** The root folder is the empty string. */
export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0));

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const within = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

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

/** The commit, as manifests see it. Nothing else can be read through it. */
export class Repository {
  private readonly parsed = new Map<string, Value[] | Error>();
  private readonly reported = new Map<string, Problem>();

  constructor(
    readonly tree: Tree,
    /** What a URL of this repository may end in. */
    readonly names: readonly string[],
    readonly branch?: string,
  ) {}

  get problems(): Problem[] {
    return [...this.reported.values()];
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

  /** Every file below a folder. */
  under(folder: string): readonly string[] {
    const { paths } = this.tree;
    if (!folder) return paths;
    const firstFrom = (bound: string): number => {
      let [low, high] = [0, paths.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if ((paths[middle] as string) < bound) low = middle + 1;
        else high = middle;
      }
      return low;
    };
    return paths.slice(firstFrom(`${folder}/`), firstFrom(`${folder}0`));
  }

  /** The files whose names fit and whose text passes every test. It parses nothing. */
  find(name: RegExp, ...tests: RegExp[]): string[] {
    return this.tree.paths.filter((path) => {
      const text = name.test(path) && !isForeign(path) ? this.tree.text(path) : undefined;
      return text !== undefined && tests.every((test) => test.test(text));
    });
  }

  /** A file's YAML or JSON documents, shared among callers. Undefined if it is absent, or broken, which is reported. */
  documents(path: string): Value[] | undefined {
    const text = this.tree.text(path);
    if (text === undefined) return undefined;
    const result = this.parsed.get(path) ?? this.attempt(path, () => parseYaml(text, inFile(path))) ?? new Error();
    this.parsed.set(path, result);
    return result instanceof Error ? undefined : result;
  }

  /** The first document that has content. An empty file is an empty mapping. */
  mapping(path: string): Mapping | undefined {
    const documents = this.documents(path);
    return documents && (documents.find((document) => document instanceof Mapping) ?? new Mapping());
  }

  isOwnUrl(url: string): boolean {
    const name = withoutCredentials(url)
      .replace(/(?:\.git)?\/*$/, '')
      .split(/[/:]/)
      .at(-1);
    return this.names.some((own) => own.toLowerCase() === name?.toLowerCase());
  }

  /** Whether a tool that follows this revision sees the commit's files. */
  isOwnRevision(revision: string | undefined): boolean {
    return !revision || ['HEAD', 'main', 'master', 'trunk', this.branch].includes(revision.replace('refs/heads/', ''));
  }
}
