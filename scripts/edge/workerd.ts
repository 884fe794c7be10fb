import { mkdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Miniflare, type MiniflareOptions, type WorkerOptions } from 'miniflare';
import { parse } from 'smol-toml';
import { assetPath } from '../../builder/common/assets.ts';
import { LOCAL_HOSTS } from '../../src/http/settings.ts';
import { type Copy, mirror } from './mirror.ts';

export interface EdgeOptions {
  store: string;
  /** The port to listen on. Default: any free one. */
  port?: number;
  /** The Worker's variables and secrets. */
  env: Record<string, string>;
  log(line: string): void;
  /** The source of a module to run in front of the bundle, which it imports as ./worker.js. */
  wrapper?: string;
  /** Opens V8's inspector on a free port of 127.0.0.1. */
  inspect?: boolean;
  /** Turns OAuth on, with a KV namespace that lasts as long as the Worker. */
  oauth?: boolean;
}

export interface Edge {
  url: string;
  /** The WebSocket of the Worker's inspector, with `inspect`. */
  inspector?: string;
  /** Brings the bucket up to date with the folder. */
  sync(): Promise<void>;
  close(): Promise<void>;
}

/** Filling local R2 is slow, so beyond this the snapshots that no ref names wait for the next `sync`. */
const SPARE_BYTES_AT_START = 64 * 2 ** 20;

/** Streams from the folder to local R2 inside workerd, so that no snapshot is ever held in memory. */
const LOADER = `export default {
  async fetch(request, { BUCKET, FOLDER }) {
    const key = new URL(request.url).pathname.slice(1);
    const from = request.method === 'PUT' ? new Response(await request.arrayBuffer()) : await FOLDER.fetch(request.url);
    await (from.ok ? BUCKET.put(key, from.body) : BUCKET.delete(key));
    return new Response(null, { status: 204 });
  },
};`;

function workersOf({ store, env, wrapper, oauth }: EdgeOptions): WorkerOptions[] {
  const config = parse(readFileSync(fileURLToPath(new URL('../../wrangler.toml', import.meta.url)), 'utf8'));
  const shared = {
    compatibilityDate: String(config.compatibility_date),
    compatibilityFlags: config.compatibility_flags as string[],
    r2Buckets: { BUCKET: 'edgeplane' },
  };
  const modules = [
    ...(wrapper ? [{ type: 'ESModule' as const, path: assetPath('worker/wrapper.js'), contents: wrapper }] : []),
    { type: 'ESModule' as const, path: assetPath('worker/worker.js') },
    { type: 'CompiledWasm' as const, path: assetPath('worker/wa-sqlite.wasm') },
  ];
  const bindings = { EDGEPLANE_HOSTS: LOCAL_HOSTS, ...env };
  const serviceBindings = { FOLDER: { disk: { path: resolve(store) } } };
  return [
    {
      ...shared,
      name: 'edgeplane',
      modulesRoot: assetPath('worker'),
      modules,
      bindings,
      kvNamespaces: oauth ? ['OAUTH_KV'] : [],
    },
    { ...shared, name: 'loader', modules: true, script: LOADER, serviceBindings },
  ];
}

/** Runs the built Worker in workerd on 127.0.0.1, over a local R2 bucket that is filled from a folder. */
export async function startEdge(options: EdgeOptions): Promise<Edge> {
  mkdirSync(options.store, { recursive: true });
  const settings: MiniflareOptions = {
    host: '127.0.0.1',
    cf: false,
    inspectorPort: options.inspect ? 0 : undefined,
    workers: workersOf(options),
    handleRuntimeStdio(...streams: NodeJS.ReadableStream[]) {
      for (const input of streams) createInterface({ input }).on('line', options.log);
    },
  };
  const miniflare = new Miniflare({ ...settings, port: 0 });
  const copy: Copy = async (key, body) => {
    const loader = await miniflare.getWorker('loader');
    const response = await loader.fetch(`http://loader/${key}`, { method: body ? 'PUT' : 'GET', body });
    if (!response.ok) throw new Error(`Could not copy ${key} into local R2: ${await response.text()}`);
  };
  const sync = mirror(options.store, copy);
  try {
    await miniflare.ready;
    await sync(SPARE_BYTES_AT_START);
    // The port opens only now, so that whoever waits for /health finds the bucket full.
    if (options.port) await miniflare.setOptions({ ...settings, port: options.port });
    const inspector = options.inspect ? `${(await miniflare.getInspectorURL()).origin}/core:user:edgeplane` : undefined;
    let closing: Promise<void> | undefined;
    return {
      url: (await miniflare.ready).origin,
      inspector,
      sync: () => sync(),
      close: () => (closing ??= miniflare.dispose()),
    };
  } catch (error) {
    await miniflare.dispose().catch(() => undefined);
    throw error;
  }
}
