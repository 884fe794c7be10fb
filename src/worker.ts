import sqlite from '@journeyapps/wa-sqlite/dist/wa-sqlite.wasm';
import type { ExecutionContext } from 'hono';
import { EdgeplaneError } from './common/errors.ts';
import { createApp } from './http/app.ts';
import { oauthOver } from './http/oauth/index.ts';
import type { OAuthBindings } from './http/oauth/server.ts';
import type { App } from './http/request/context.ts';
import { countOf, type Environment, faultySettings, readSettings, type Settings, textOf } from './http/settings.ts';
import { Engine } from './snapshot/wasm/engine.ts';
import { type Bucket, edgeCache, r2Objects } from './store/bucket/cloudflare.ts';
import { READ_LIMITS, type Reader, type ReadLimits } from './store/bucket/reader.ts';
import { BucketStores } from './store/bucket/store.ts';

/** The build writes the dashboard's files here, by name. */
declare const PAGE_FILES: Record<string, string>;

type Bindings = Environment & { BUCKET: Bucket } & Partial<OAuthBindings>;

interface Service {
  env: Bindings;
  app: App;
  stores: BucketStores;
}

const engine = await Engine.start(sqlite);
let service: Service | undefined;

function configure(env: Bindings): { settings: Settings; limits: Partial<ReadLimits> } {
  try {
    if (!env.BUCKET) throw new EdgeplaneError('usage', 'No R2 bucket is bound as BUCKET.');
    const cacheBytes = countOf(env, 'EDGEPLANE_CACHE_BYTES') ?? READ_LIMITS.cacheBytes;
    const requestReads = countOf(env, 'EDGEPLANE_MAX_READS') ?? READ_LIMITS.requestReads;
    const requestBytes = Math.ceil(requestReads / READ_LIMITS.requestReads) * READ_LIMITS.requestBytes;
    return { settings: readSettings(env), limits: { cacheBytes, requestReads, requestBytes } };
  } catch (error) {
    return { settings: faultySettings(error), limits: {} };
  }
}

/** An isolate may outlive a change of secrets, and a revoked token must not. */
function serviceFor(env: Bindings): Service {
  const unchanged = (before: Bindings): boolean =>
    Object.keys({ ...before, ...env }).every((name) => typeof env[name] === 'object' || env[name] === before[name]);
  if (!service || !unchanged(service.env)) {
    const { settings, limits } = configure(env);
    service = {
      env: { ...env },
      app: createApp(settings, console.log, env.OAUTH_KV && oauthOver({ OAUTH_KV: env.OAUTH_KV }, settings)),
      stores: new BucketStores(engine, limits),
    };
  }
  return service;
}

export default {
  fetch(request: Request, env: Bindings, context: ExecutionContext): Promise<Response> {
    const { app, stores } = serviceFor(env);
    const reader: Reader = {
      objects: r2Objects(env.BUCKET, textOf(env, 'EDGEPLANE_PREFIX') ?? ''),
      edgeCache:
        textOf(env, 'EDGEPLANE_CACHE_API') === 'true'
          ? edgeCache(request.url, (work) => context.waitUntil(work))
          : undefined,
      usage: { reads: 0, bytes: 0 },
    };
    const response = Promise.resolve(
      app.fetch(
        request,
        {
          scope: { store: stores.storeFor(reader) },
          objects: reader.objects,
          usage: reader.usage,
          page: (name) => PAGE_FILES[name],
        },
        context,
      ),
    );
    // Other requests may be waiting on reads that this one began, so it runs on if its client hangs up.
    context.waitUntil(response);
    return response;
  },
};
