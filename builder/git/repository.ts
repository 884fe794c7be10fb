import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { type GitObject, readBatch } from './batch.ts';
import { findUp } from './locate.ts';
import { GitError, runGit, streamGit } from './process.ts';

/** A git repository, read through the `git` program. Nothing here writes to it or fetches. */
export class Repository {
  private localObjects: Promise<Set<string> | undefined> | undefined;
  private readonly stopper = new AbortController();
  private remotes: Promise<string | undefined> | undefined;

  private constructor(
    /** The top of the work tree; for a bare repository, its git directory. */
    readonly root: string,
    /** The git directory that all worktrees share. */
    readonly commonDir: string,
    readonly shallow: boolean,
    readonly bare: boolean,
  ) {}

  /** The repository that `dir` lies in, if there is one. */
  static async open(dir: string): Promise<Repository | undefined> {
    if (!findUp(dir, '.git') && !existsSync(join(dir, 'HEAD'))) return undefined;
    try {
      const asked = ['--is-shallow-repository', '--is-bare-repository', '--git-common-dir', '--show-cdup'];
      const [shallow, bare, common = '.', up = ''] = String(await runGit(dir, ['rev-parse', ...asked])).split('\n');
      return new Repository(resolve(dir, up), resolve(dir, common), shallow === 'true', bare === 'true');
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      if (error.detail.startsWith('not a git repository (or any') && !existsSync(join(dir, '.git'))) return undefined;
      throw new EdgeplaneError('failure', `git cannot read the repository at ${dir}: ${error.detail}`);
    }
  }

  /** Ends each git that is running, and fails every later call. */
  stop(): void {
    this.stopper.abort();
  }

  run(args: readonly string[], input?: string): Promise<Buffer> {
    return runGit(this.root, args, input, this.stopper.signal);
  }

  /** Runs git and streams its output, for output that is too long to hold. */
  stream(args: readonly string[], input?: string): AsyncGenerator<Buffer> {
    return streamGit(this.root, args, input, this.stopper.signal);
  }

  /** Runs git and gives its output without the last newline. */
  async text(args: readonly string[], input?: string): Promise<string> {
    return String(await this.run(args, input)).replace(/\n$/, '');
  }

  /** Like `text`, but gives undefined where git says no by a failing exit status. */
  async tryText(args: readonly string[]): Promise<string | undefined> {
    try {
      return await this.text(args);
    } catch (error) {
      if (error instanceof GitError) return undefined;
      throw error;
    }
  }

  /** The object that a revision names, if it names one. */
  resolve(revision: string): Promise<string | undefined> {
    return this.tryText(['rev-parse', '--verify', '--quiet', revision]);
  }

  /** Each of these items with the contents of its object, which are undefined where git lacks it. */
  async *withBytes<T extends { oid: string }>(items: readonly T[]): AsyncGenerator<[T, GitObject['bytes']]> {
    let next = 0;
    for await (const { bytes } of this.blobs(items.map(({ oid }) => oid))) yield [items[next++] as T, bytes];
  }

  /** The size of each object that is present. */
  async sizes(oids: readonly string[]): Promise<Map<string, number>> {
    const sizes = new Map<string, number>();
    for await (const { oid, size } of this.blobs(oids, false)) if (size !== undefined) sizes.set(oid, size);
    return sizes;
  }

  /** Each object in the order asked. Without `contents`, only its size is read. */
  async *blobs(oids: readonly string[], contents = true): AsyncGenerator<GitObject> {
    this.localObjects ??= this.listIfPartial();
    const local = await this.localObjects;
    const found = readBatch(
      this.root,
      local ? oids.filter((oid) => local.has(oid)) : oids,
      contents,
      this.stopper.signal,
    );
    try {
      for (const oid of oids) {
        const object: GitObject | undefined = local?.has(oid) === false ? undefined : (await found.next()).value;
        yield object ?? { oid, size: undefined, bytes: undefined };
      }
    } finally {
      await found.return(undefined);
    }
  }

  /** What git's configuration says of remotes, a setting a line. It is read once, since many steps of a digest ask. */
  async remoteSettings(): Promise<string> {
    this.remotes ??= this.tryText([
      'config',
      '--get-regexp',
      '^(remote\\..*\\.(url|promisor)|extensions\\.partialclone)$',
    ]);
    return (await this.remotes) ?? '';
  }

  /** Whether it was cloned with `--filter`, so that an absent object is no sign of damage. */
  async isPartial(): Promise<boolean> {
    return /^(?:remote\.\S+\.promisor|extensions\.partialclone)(?: |$)/m.test(await this.remoteSettings());
  }

  /** In a partial clone git dies at each object that it may not fetch, so those are never asked for. */
  private async listIfPartial(): Promise<Set<string> | undefined> {
    if (!(await this.isPartial())) return undefined;
    const listed = await this.text(['cat-file', '--batch-all-objects', '--unordered', '--batch-check=%(objectname)']);
    return new Set(listed.split('\n'));
  }
}
