// What is asked of the organisation, and what each answer must be.
import { isDeepStrictEqual } from 'node:util';
import { openStore } from '../../builder/store/location.ts';
import { renderJson } from '../../src/answer/render.ts';
import { compareText } from '../../src/common/collections.ts';
import { deployedFeed } from '../../src/feeds/deployed.ts';
import type { Store } from '../../src/format/store.ts';
import { summariesOf } from '../../src/query/across/summaries.ts';
import { ask } from '../../src/query/ask/ask.ts';
import { parseInput } from '../../src/query/ask/input.ts';
import { catalogOf } from '../../src/query/scope/planes.ts';
import type { Verb } from '../../src/query/scope/verb.ts';
import { narrowStore } from '../../src/store/narrow.ts';
import { openSnapshot } from '../../src/store/open.ts';
import { verbs } from '../../src/verbs/index.ts';
import { serviceName } from './estate.ts';

export interface Question {
  /** A verb's name, or the path of a feed. */
  name: string;
  input?: Record<string, unknown>;
  /** It concerns five planes or fewer, so the targets for reads and time hold. */
  isNarrow?: boolean;
}

const narrow = (name: string, input: Question['input']): Question => ({ name, input, isNarrow: true });

export const QUESTIONS: readonly Question[] = [
  narrow('grep', { pattern: 'ansiRegex' }),
  narrow('grep', { pattern: 'URLSafeTimed\\w+', regex: true }),
  narrow('grep', { pattern: 'held by no repository' }),
  narrow('search', { query: 'yocto' }),
  narrow('context', { name: 'NewFlagSet' }),
  narrow('uses', { name: 'NewFlagSet' }),
  narrow('impact', { name: 'NewFlagSet' }),
  narrow('impact', { plane: 'ansi-regex', name: 'index.js:1', across: 'all' }),
  narrow('impact', { plane: serviceName(10), name: 'load', across: 'all' }),
  narrow('wire', { name: `/${serviceName(10)}/items/{id}` }),
  narrow('services', { name: serviceName(11) }),
  narrow('deployed', { target: serviceName(11) }),
  { name: 'services', input: {} },
  { name: '/v1/deployed' },
  { name: '/metrics' },
  { name: '/v1/planes' },
];

export const isFeed = ({ name }: Question): boolean => name.startsWith('/');

type Body = Record<string, unknown>;
type Part = Body & { plane: string };

const verbOf = ({ name }: Question): Verb | undefined => verbs.find((verb) => verb.name === name);

/** Whether the answer is made of each plane's own, and goes on at a cursor when reads run out. */
export const isSpread = (question: Question): boolean => typeof verbOf(question)?.everywhere === 'object';

const asJson = (value: unknown): Body => JSON.parse(JSON.stringify(value));

/** Each plane's part of the pages of an answer, in the shape that asking that plane alone gives. */
export function partsOf(question: Question, pages: readonly Body[]): Part[] {
  const { rows } = (verbOf(question) as Verb).everywhere as { rows?: string };
  const parts = pages.flatMap((page) =>
    (page.planes as Part[]).map((part) => {
      const own = rows ? (page[rows] as Part[]).filter(({ plane }) => plane === part.plane) : [];
      return { ...part, ...(rows && part.status === 'ok' && { [rows]: own.map(({ plane: _, ...row }) => row) }) };
    }),
  );
  return parts.sort((a, b) => compareText(a.plane, b.plane));
}

/** Asks each plane alone. As in a question to all, a name must fit exactly, and not by a substring. */
async function inTurn(store: Store, verb: Verb, input: Body): Promise<Part[]> {
  const parts: Part[] = [];
  for (const plane of await store.planes()) {
    const catalog = await catalogOf(store, plane);
    const snapshot = await openSnapshot(store, catalog);
    const asked = { store, catalog, snapshot, format: 'json', exact: true } as const;
    const { status, data, notes } = await verb.run(parseInput(verb, input), asked);
    if (status !== 'not-found') parts.push(asJson({ plane, commit: snapshot.commit, status, ...data, notes }) as Part);
  }
  return parts;
}

/** The right answer, from the folder through libSQL, with no index and no limit on reads. Metrics hold ages, so they have none. */
export async function truthOf(folder: string, question: Question): Promise<unknown> {
  const store = narrowStore({ ...openStore(folder), index: undefined });
  const [verb, input = {}] = [verbOf(question), question.input];
  if (verb && isSpread(question)) return inTurn(store, verb, input);
  if (verb) return JSON.parse(renderJson(await ask(verb, input, { store }, 'json')));
  if (question.name === '/v1/deployed') return asJson(await deployedFeed({ store }, {}));
  return question.name === '/v1/planes' ? asJson({ planes: await summariesOf(store, { refs: true }) }) : undefined;
}

/** Where two values first differ. A call that an answer suggests is spelled for its reader, so notes are left out. */
export function differenceOf(found: unknown, right: unknown, path = ''): string | undefined {
  if (isDeepStrictEqual(found, right) || path.endsWith('.notes')) return undefined;
  if (!found || !right || typeof found !== 'object' || typeof right !== 'object')
    return `${path} is ${JSON.stringify(found)?.slice(0, 200)}, and should be ${JSON.stringify(right)?.slice(0, 200)}`;
  for (const key of Object.keys({ ...found, ...right })) {
    const difference = differenceOf((found as Body)[key], (right as Body)[key], `${path}.${key}`);
    if (difference) return difference;
  }
  return undefined;
}
