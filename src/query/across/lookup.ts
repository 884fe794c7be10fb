// What one plane may ask of another, and the replies. Both sides check them, since either may be another service.

import { z } from 'zod';
import { PROTOCOL_NAMES, type Wire } from '../../format/endpoint.ts';
import type { CurrentOps } from '../../snapshot/ops/containers.ts';
import { MAX_SEARCHED } from '../history/plane-histories.ts';

/** The most items of each list in one question. */
export const LOOKUP_BATCH = 2_000;
const MAX_REVISIONS = 20;
export const MAX_NAMESAKES = 20;
export const MAX_WORDS = 500;
export const MAX_NAME_LENGTH = 1_000;

const name = z.string().min(1).max(MAX_NAME_LENGTH);
const names = z.array(name).max(LOOKUP_BATCH);
const sha = z.string().regex(/^[0-9a-f]{40}(?:[0-9a-f]{24})?$/);
const count = z.number().int().min(0);
const text = z.string();

export const questionSchema = z.strictObject({
  ref: name.optional().describe('A branch, tag or commit that has a snapshot'),
  keys: names.optional().describe('Keys and exported names: what here refers to them, or declares them too'),
  coordinates: names.optional().describe('Packages, as ecosystem:name: which manifests here depend on them'),
  namesakes: z.array(name).max(MAX_NAMESAKES).optional().describe('Short names: how many unresolved sites use each'),
  modules: names.optional().describe('Which of these outside modules are used here as values'),
  words: z.array(name).max(MAX_WORDS).optional().describe('Which of these stand as a word in any text here'),
  routes: z.boolean().optional().describe('The routes served and requested here'),
  containers: z.boolean().optional().describe('What the manifests here run'),
  prefixes: z
    .array(z.string().regex(/^[0-9a-f]{4,64}$/))
    .max(LOOKUP_BATCH)
    .optional()
    .describe('The commits that begin with these digits'),
  images: names
    .optional()
    .describe('Where these are built here: their services, and the git tags that they are releases of'),
  revisions: z.array(name).max(MAX_REVISIONS).optional().describe('The commits that these revisions name'),
  containing: sha.optional().describe('Marks each commit of the reply that contains this one'),
  search: count.max(MAX_SEARCHED).optional().describe('How many other snapshots to search for commits not found here'),
  changed: names.optional().describe('Files: when each last changed'),
});

export type Question = z.input<typeof questionSchema>;

const referrer = z.object({
  key: text,
  label: text,
  file: text.nullable(),
  line: count.nullable(),
  endLine: count.nullable(),
  test: z.boolean(),
  /** The edge's type, and its lines in this symbol's file. */
  type: text,
  lines: z.array(count),
});

const keyUse = z.object({
  key: text,
  /** This plane declares the key itself. */
  holds: z.boolean(),
  /** Production code first. There may be fewer than the totals say. */
  referrers: z.array(referrer),
  production: count,
  tests: count,
});

const dependency = z.object({
  coordinate: text,
  version: text.nullable(),
  scope: text,
  manifest: text,
  line: count.nullable(),
});

const commit = z.object({
  sha,
  committedAt: text,
  subject: text,
  /** Against the default branch. Here and in `contains`, null means that the history is too shallow to tell. */
  behind: count.nullable(),
  ahead: count.nullable(),
  contains: z.boolean().nullable().optional(),
});

/** A service that an image is built from. `unshipped` has a count for each commit here that the image may be of. */
const imageService = z.object({ image: text, name: text, unshipped: z.record(sha, count.nullable()) });

const container = z.object({
  environment: text,
  workload: text,
  kind: text,
  namespace: text.nullable(),
  container: text,
  image: text,
  unrendered: text.nullable(),
  note: text.nullable(),
  origin: z.enum(['manifest', 'rendering', 'cluster']),
  tool: text,
  source: text,
  file: text,
  line: count,
  listed: z.object({ commit: text, storedAt: text }).optional(),
  changedSinceListing: z.boolean().optional(),
});

const containers: z.ZodType<CurrentOps> = z.object({
  containers: z.array(container),
  problems: z.array(z.object({ path: text, reason: text })),
});

const flag = z.boolean().optional();
const texts = z.array(text);

const contract = z.object({
  path: text,
  package: text,
  file: text.optional(),
  namespaces: z.record(text, text),
  id: z.number().int(),
  symbol: text,
});

const gateway = z.object({
  file: text,
  runBy: texts.optional(),
  hosts: texts,
  forOwnPages: flag,
  rules: z.array(
    z.object({
      from: text,
      match: text,
      methods: texts.optional(),
      rewrites: z.array(z.tuple([text, text])),
      target: text.optional(),
      file: text,
      line: count,
    }),
  ),
});

const workload = z.object({
  name: text,
  environment: text,
  image: text.optional(),
  folder: text.optional(),
  hosts: texts,
  source: text.optional(),
  variant: text.optional(),
  namespace: text.optional(),
  aliases: z.record(text, text).optional(),
  ports: texts.optional(),
  variables: z.record(text, text),
});

/** A far plane's routes, as `readWire` gives them. */
const wireSchema = z.object({
  sites: z.array(
    z.object({
      side: z.enum(['serves', 'requests']),
      protocol: z.enum(PROTOCOL_NAMES).optional(),
      method: text,
      path: text,
      file: text.nullable(),
      line: z.number().int().nullable(),
      test: z.boolean(),
      handler: z.object({ file: text, line: count }).optional(),
      usedAt: z.array(z.object({ file: text, line: count })).optional(),
      address: text.optional(),
      via: z.record(text, text).optional(),
      host: text.optional(),
      dropped: text.optional(),
      inProcess: flag,
      rest: flag,
      anyCase: flag,
      anyFormat: flag,
      versions: z.array(text).optional(),
      versionAt: z.number().int().optional(),
      id: z.number().int(),
      symbol: text,
    }),
  ),
  contracts: z.array(contract).optional(),
  subscriptions: z
    .array(z.object({ broker: text, topic: text, via: z.record(text, text), file: text, line: count }))
    .optional(),
  prefixes: z.array(z.object({ from: text, to: text, plane: text.optional() })),
  hosts: texts,
  services: z
    .array(
      z.object({
        name: text,
        folder: text,
        sources: texts,
        images: texts,
        hosts: texts,
        workloads: texts.optional(),
        ports: texts.optional(),
        file: text,
      }),
    )
    .optional(),
  workloads: z.array(workload).optional(),
  gateways: z.array(gateway).optional(),
});

/** A part is there exactly when it was asked for. Its lists leave out what this plane knows nothing of. */
export const replySchema = z.object({
  commit: z.string().regex(/^[0-9a-f]{40,64}$/),
  /** The history is null for a folder that is no repository. */
  history: z.object({ defaultBranch: text.nullable(), shallow: z.boolean(), truncated: z.boolean() }).nullable(),
  keys: z.array(keyUse).optional(),
  coordinates: z.array(dependency).optional(),
  namesakes: z.array(z.object({ name: text, sites: count })).optional(),
  modules: texts.optional(),
  /** `publishes` has this plane's own packages. `unseen` has source files whose text it lacks, or is null if that is unknown. */
  words: z.object({ held: texts, publishes: texts, unseen: texts.nullable() }).optional(),
  routes: (wireSchema satisfies z.ZodType<Wire>).optional(),
  containers: containers.optional(),
  prefixes: z.array(z.object({ prefix: text, commits: z.array(commit) })).optional(),
  images: z.array(z.object({ image: text, tag: text, commit })).optional(),
  /** Comes with `images`. An older service gives none. */
  services: z.array(imageService).optional(),
  revisions: z.array(z.object({ revision: text, commits: z.array(commit) })).optional(),
  /** How many snapshots were not searched for a commit that was not found. */
  unsearched: count.optional(),
  changed: z.array(z.object({ path: text, at: text })).optional(),
});

export type Reply = z.output<typeof replySchema>;
export type KeyUse = z.output<typeof keyUse>;
export type Referrer = z.output<typeof referrer>;
export type Dependency = z.output<typeof dependency>;
export type ImageService = z.output<typeof imageService>;
export type PeerCommit = z.output<typeof commit>;

export const PARTS = [
  'keys',
  'coordinates',
  'namesakes',
  'modules',
  'words',
  'routes',
  'containers',
  'prefixes',
  'images',
  'revisions',
  'changed',
] as const;

/** The reply to a question, with the parts that it asked for known to be there. */
export type ReplyTo<Q extends Question> = Reply & {
  [Part in keyof Q & (typeof PARTS)[number]]-?: NonNullable<Reply[Part]>;
};
