// Questions about real symbols, and what the libSQL driver answers to them.

import { createHash } from 'node:crypto';
import { openStore } from '../../builder/store/location.ts';
import { RENDERERS } from '../../src/answer/render.ts';
import { codeMeta } from '../../src/format/code/schema.ts';
import type { Catalog, Store } from '../../src/format/store.ts';
import { verbNamed } from '../../src/http/request/answer.ts';
import { spellingFor, toolCalls } from '../../src/http/request/calls.ts';
import { ask } from '../../src/query/ask/ask.ts';
import { catalogOf } from '../../src/query/scope/planes.ts';
import { readLinks } from '../../src/snapshot/code/edges.ts';
import { readNodes } from '../../src/snapshot/code/nodes.ts';
import { findEntry, openSnapshot } from '../../src/store/open.ts';
import { evenly } from '../report.ts';
import type { Conditions, Reply, Service } from './service.ts';
import { range } from './stores.ts';

const CALLS_A_PLANE = 10;

export interface Question {
  plane: string;
  verb: string;
  input: Record<string, unknown>;
  via: 'json' | 'text' | 'mcp';
}

/** Each verb but `status`, whose answer holds the time. The callees of evenly spread calls are often hubs. */
export async function questionsAbout(location: string, plane: string): Promise<Question[]> {
  const store = openStore(location);
  const snapshot = await openSnapshot(store, await catalogOf(store, plane));
  const { firstTest } = codeMeta(snapshot);
  const links = await readLinks(snapshot, evenly(range(firstTest), 2_000), 'out', ['CALLS']);
  const calls = evenly(
    links.filter(({ dst }) => dst < firstTest),
    CALLS_A_PLANE,
  );
  const nodeAt = await readNodes(
    snapshot,
    calls.flatMap(({ src, dst }) => [src, dst]),
  );
  return calls.flatMap(({ src, dst }, i) => {
    const [from, to] = [nodeAt(src), nodeAt(dst)];
    const own = Object.entries({
      context: { name: to.key },
      describe: { name: from.key },
      snippet: { name: from.key },
      grep: { pattern: to.name },
      search: { query: from.name },
      trace: { from: from.key, to: to.key },
      impact: { name: to.key },
      fathom: { name: from.key },
      explore: { query: `${from.name} ${to.name}` },
      affected: { files: [from.file] },
      history: { name: from.file },
      recall: { name: from.key, at: 'HEAD' },
    });
    // Only as JSON do these name the commits of all the planes that they read.
    const joined = Object.entries({ wire: {}, deployed: {}, impact: { name: to.key, across: true } });
    return [
      ...own.map(
        ([verb, input], j): Question => ({
          plane,
          verb,
          input,
          via: (['text', 'json', 'mcp'] as const)[(i + j) % 3] ?? 'text',
        }),
      ),
      ...joined.map(([verb, input]): Question => ({ plane, verb, input, via: 'json' })),
    ];
  });
}

/** An answer's `body` is its text or its JSON. A tool's error has the status 500. */
export async function put(
  service: Service,
  { plane, verb, input, via }: Question,
  conditions?: Conditions,
  signal?: AbortSignal,
): Promise<Reply> {
  if (via !== 'mcp') return service.post(`/v1/planes/${plane}/${verb}?format=${via}`, input, conditions, signal);
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: verb, arguments: { ...input, plane } } };
  const reply = await service.post('/mcp', call, conditions, signal);
  if (reply.status !== 200) return reply;
  const { content, isError } = JSON.parse(reply.body).result;
  return { ...reply, status: isError ? 500 : 200, body: content[0].text };
}

/** Asks in this process, through libSQL, and writes the answer's calls as the question's caller gets them. */
export async function answerFrom(store: Store, { plane, verb, input, via }: Question): Promise<string> {
  const format = via === 'json' ? 'json' : 'text';
  const spelling = via === 'mcp' ? toolCalls(false) : spellingFor(new Headers(), format);
  return RENDERERS[format](await ask(verbNamed(verb, 'usage'), { ...input, plane }, { store, spelling }, format));
}

export const isAnswer = ({ body }: Reply): boolean => /^synced: |^\{"verb"/.test(body);

const hashOf = (text: string): string => createHash('sha256').update(text).digest('base64');

/** The commit of each plane that an answer says it read. */
function commitsIn({ plane, via }: Question, body: string): [plane: string, commit: string][] {
  if (via !== 'json') return [[plane, /^synced: commit (\w+)/.exec(body)?.[1] ?? 'none']];
  const answer = JSON.parse(body);
  const others: { plane: string; commit: string }[] = answer.across?.planes ?? answer.planes ?? [];
  return [answer, ...others].map((each) => [each.plane, each.commit]);
}

/** Gathers answers, and then holds each against the stores of the commits that it names. */
export class Judge {
  private readonly seen = new Map<string, { question: Question; commits: [string, string][]; hashes: string[] }>();

  constructor(private readonly locations: readonly string[]) {}

  add(question: Question, body: string): void {
    const commits = commitsIn(question, body);
    const key = JSON.stringify([question, commits]);
    const entry = this.seen.get(key) ?? { question, commits, hashes: [] };
    this.seen.set(key, entry);
    entry.hashes.push(hashOf(body));
  }

  get commits(): number {
    return new Set([...this.seen.values()].flatMap(({ commits }) => commits.map(([, sha]) => sha.slice(0, 12)))).size;
  }

  /** One line for each answer that differs by a byte. */
  async wrong(): Promise<string[]> {
    const held: { store: Store; catalog: Catalog }[] = [];
    for (const store of this.locations.map(openStore)) {
      for (const plane of await store.planes()) held.push({ store, catalog: await catalogOf(store, plane) });
    }
    const holders = new Map(held.flatMap(({ store, catalog }) => catalog.snapshots.map((entry) => [entry, store])));
    const faults: string[] = [];
    for (const [key, { question, commits, hashes }] of this.seen) {
      const named = held.filter(({ catalog }) =>
        commits.some(([plane, sha]) => plane === catalog.plane && findEntry(catalog)?.commit.startsWith(sha)),
      );
      const store: Store = {
        planes: async () => [...new Set(held.map(({ catalog }) => catalog.plane))].sort(),
        catalog: async (plane) => named.find(({ catalog }) => catalog.plane === plane)?.catalog,
        open: (entry) => (holders.get(entry) as Store).open(entry),
      };
      const right = hashOf(await answerFrom(store, question));
      faults.push(...hashes.filter((hash) => hash !== right).map(() => key));
    }
    return faults;
  }
}
