import { existsSync } from 'node:fs';
import type { Rendering, Status } from '../../src/answer/answer.ts';
import { formatOf, RENDERERS } from '../../src/answer/render.ts';
import { queryEmbedderOf } from '../../src/common/embed.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import type { Catalog } from '../../src/format/store.ts';
import { ask } from '../../src/query/ask/ask.ts';
import { catalogOf, defaultPlane } from '../../src/query/scope/planes.ts';
import type { Scope, Verb } from '../../src/query/scope/verb.ts';
import { narrowStore } from '../../src/store/narrow.ts';
import { repositoryPlane, type StoreOptions, storeLocation } from './options.ts';

export interface Reply {
  status: Status;
  body: string;
}

/** Where the CLI's answers come from: a store, or a hosted service. */
export interface AnswerSource {
  planes(): Promise<string[]>;
  ask(verb: Verb, plane: string, input: Record<string, unknown>, format: Rendering): Promise<Reply>;
}

export async function storeScope(location: string): Promise<Scope> {
  if (!location.includes('://') && !existsSync(location)) {
    throw new EdgeplaneError(
      'not-found',
      `There is no store at ${location}. Run \`edgeplane digest\`, or pass --store or --url.`,
    );
  }
  const { openStore } = await import('../../builder/store/location.ts');
  let far: Scope['remote'];
  const remote: Scope['remote'] = async (...call) => {
    const { remotesOf } = await import('../../src/http/settings.ts');
    far ??= remotesOf(process.env)();
    return far(...call);
  };
  return { store: narrowStore(openStore(location)), remote, embed: queryEmbedderOf(process.env) };
}

export function storeSource(scope: Scope): AnswerSource {
  return {
    planes: () => scope.store.planes(),
    async ask(verb, plane, input, format) {
      const answer = await ask(verb, { ...input, plane }, scope, formatOf(format));
      return { status: answer.status, body: RENDERERS[format](answer) };
    },
  };
}

/** The store that the options name, with the catalog of their plane. */
export async function openPlane(options: StoreOptions): Promise<Scope & { catalog: Catalog }> {
  const scope = await storeScope(storeLocation(options));
  const plane = options.plane ?? defaultPlane(await scope.store.planes(), repositoryPlane);
  return { ...scope, catalog: await catalogOf(scope.store, plane) };
}
