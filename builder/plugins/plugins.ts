import { compareText, groupBy } from '../../src/common/collections.ts';
import { counted } from '../../src/common/counted.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { formatSize } from '../common/size.ts';
import type { Graph } from '../graph/graph.ts';
import { extensionOf } from '../languages/index.ts';
import type { Cache } from '../parse/cache.ts';
import type { Claims, Outcome } from '../parse/parser.ts';
import type { Outline } from '../parse/process.ts';
import type { Settings } from '../settings/settings.ts';
import type { SourceFile } from '../source/files.ts';
import type { Source } from '../source/source.ts';
import { type PluginFacts, readFacts } from './facts.ts';
import { loadPinned } from './load.ts';
import { nameLocally } from './locals.ts';
import { type Dropped, merge } from './merge.ts';
import { Plugin } from './plugin.ts';
import type { Failure, Output } from './sandbox/protocol.ts';
import { plain } from './text.ts';
import { type Readable, View } from './view.ts';

export interface Context {
  source: Source;
  settings: Settings;
  cache: Cache;
  plane: string;
}

export interface Contribution {
  parsed: number;
  fromCache: number;
  timedOut: string[];
  /** Adds the plugins' facts, and gives what the snapshot should say of them. */
  addTo(graph: Graph): string[];
}

const MAX_NOTES = 5;
const MAX_NOTE = 300;

function notesOf(
  { malformed, repeated }: PluginFacts,
  { taken, dangling }: Dropped,
  { skipped, notes }: Output['report'],
): string[] {
  return [
    malformed.length && `dropped ${counted(malformed.length, 'malformed fact')}, such as ${malformed[0]}`,
    repeated.length &&
      `merged ${counted(repeated.length, 'key')} that several files declare, such as ${repeated[0]?.slice(0, 100)}`,
    dangling && `dropped ${counted(dangling, 'dangling edge')}`,
    taken && `dropped ${counted(taken, 'declaration')} whose key was taken`,
    skipped && `it skipped ${counted(skipped, 'file')}`,
    ...notes.slice(0, MAX_NOTES).map((note) => plain(note.slice(0, MAX_NOTE))),
  ].filter((note): note is string => Boolean(note));
}

/** The plugins of one digest. */
export class Plugins implements Claims {
  private readonly byExtension = new Map<string, Plugin>();

  private constructor(private readonly context: Context) {}

  static async load(context: Context): Promise<Plugins> {
    const { settings, source, cache } = context;
    const plugins = new Plugins(context);
    try {
      for (const [name, pin] of Object.entries(settings.pins).sort(([a], [b]) => compareText(a, b)))
        plugins.add(new Plugin(await loadPinned(name, pin, settings, source), cache));
    } catch (error) {
      plugins.close();
      throw error;
    }
    return plugins;
  }

  claims(path: string): boolean {
    return this.byExtension.has(extensionOf(path));
  }

  /** Runs each plugin on its files, which are left with their language, and with the reason if they were not parsed. */
  async contribute(
    files: readonly SourceFile[],
    progress: (count: { done: number; total: number }) => void,
  ): Promise<Contribution> {
    const readable = files.filter(({ kind }) => kind === 'text' || kind === 'binary');
    const view = new View(readable, this.context.plane, (file) => this.readBinary(file));
    const claimed = readable.filter(({ path }) => this.claims(path));
    const totals = { parsed: 0, fromCache: 0, timedOut: [] as string[] };
    const results: { name: string; facts: PluginFacts; report: Output['report'] }[] = [];
    let done = 0;
    for (const [plugin, own] of groupBy(claimed, ({ path }) => this.byExtension.get(extensionOf(path)) as Plugin)) {
      const { name, version } = plugin.manifest;
      const fitting = own.filter((file) => !this.tooLarge(file));
      const { output, failures, fromCache } = await plugin.run(fitting, view, (count) => {
        done += count;
        progress({ done, total: claimed.length });
      });
      plugin.close();
      totals.fromCache += fromCache;
      for (const file of own) {
        const failure = this.tooLarge(file) ?? failures.get(file.path);
        file.language = name;
        if (failure) file.reason = `plugin ${name}: ${failure.reason}`;
        else totals.parsed++;
        if (failure?.timedOut) totals.timedOut.push(file.path);
      }
      if (!output) continue;
      const facts = readFacts(output, view, `${name}@${version}`);
      nameLocally(facts, (path) => this.byExtension.get(extensionOf(path)) === plugin);
      results.push({ name, facts, report: output.report });
    }
    const addTo = (graph: Graph): string[] => {
      const dropped = merge(graph, results);
      return results.flatMap(({ name, facts, report }, i) =>
        notesOf(facts, dropped[i] as Dropped, report).map((note) => `plugin ${name}: ${note}`),
      );
    };
    return { ...totals, addTo };
  }

  /** A past version is parsed as a tree of its own, so that its outline depends on nothing else. */
  async outline({ path, oid, bytes }: Pick<SourceFile, 'path' | 'oid' | 'bytes'>): Promise<Outcome<Outline>> {
    const file = { path, oid, bytes, size: bytes?.length ?? 0 };
    const plugin = this.byExtension.get(extensionOf(path)) as Plugin;
    const view = new View([file], this.context.plane);
    const { output, failures } = await plugin.run(this.tooLarge(file) ? [] : [file], view);
    if (!output) return this.tooLarge(file) ?? failures.get(path) ?? {};
    const declared = nameLocally(readFacts(output, view, ''), (other) => other === path);
    const outline = declared.map(({ label, properties: { _local = '', line = 1, end_line = line } }) => ({
      local: _local,
      label,
      line,
      endLine: end_line,
    }));
    return { facts: { outline } };
  }

  close(): void {
    for (const plugin of this.byExtension.values()) plugin.close();
  }

  private add(plugin: Plugin): void {
    for (const extension of plugin.manifest.extensions) {
      const rival = this.byExtension.get(extension) ?? plugin;
      this.byExtension.set(extension, plugin);
      if (rival === plugin) continue;
      rival.close();
      const names = `${rival.manifest.name} and ${plugin.manifest.name}`;
      throw new EdgeplaneError('failure', `the plugins ${names} both claim .${extension} files: remove one`);
    }
  }

  private tooLarge({ size }: Readable): Failure | undefined {
    const most = this.context.settings.digest.max_parse_size;
    return size > most ? { reason: `larger than max_parse_size (${formatSize(most)})` } : undefined;
  }

  private async readBinary({ path, oid, size }: Readable): Promise<Uint8Array | undefined> {
    for await (const [, bytes] of this.context.source.read([{ path, oid, size, type: 'file' }])) return bytes;
    return undefined;
  }
}
