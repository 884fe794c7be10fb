import type { z } from 'zod';
import type { Finding, Format } from '../../answer/answer.ts';
import type { Spelling } from '../../answer/call.ts';
import type { Embed } from '../../common/embed.ts';
import { EdgeplaneError } from '../../common/errors.ts';
import type { Sieve } from '../../format/index/keys.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Catalog, Store } from '../../format/store.ts';

/** All that one request may read. */
export interface Scope {
  /** The store, narrowed to the planes of the caller's token. It reads each catalog once. */
  store: Store;
  /** Posts to the `lookup` route of another service. Absent where the operator listed no origins. */
  remote?: (url: string, plane: string, body: unknown) => Promise<unknown>;
  /** Embeds a query, for snapshots that have vectors. */
  embed?: Embed;
  /** How the calls that an answer suggests are written. By default, as for the CLI. */
  spelling?: Spelling;
  /** The caller's token reads no source, so only verbs that are `sourceFree` answer it. */
  withoutSource?: boolean;
}

/** The plane that a verb was asked about. */
export interface Asked extends Scope {
  snapshot: Snapshot;
  catalog: Catalog;
  /** How the answer will be rendered. Text needs only the first rows of a list, and so reads less. */
  format?: Format;
  /** The plane as the caller spelled it, which may end in `_git` or `_ops`. */
  plane?: string;
  /** The most characters that the text may have, where the caller gave it. */
  budget?: number;
  /** The plane is one of many, so a name that it lacks is not sought as a substring or a misspelling. */
  exact?: boolean;
}

/** What shows that a plane may concern a question. */
export interface Probe {
  /** A plane that passes none of these has nothing to say. */
  sieves: Sieve[];
  /** Without it, planes come in the order of their names. */
  ranking?: {
    /** Which of the sieves a plane passes, for one that the index does not speak for. */
    test(snapshot: Snapshot): Promise<boolean[]>;
    /** What passing each sieve adds to a plane's score, given the share of the planes that pass it. */
    weights(shares: readonly number[]): number[];
  };
}

/** How a verb that answers of one plane is asked of all. */
export interface Spread<Input = Record<string, unknown>> {
  probe(input: Input): Probe;
  /** The fields of its JSON answer that hold its rows and its counts. All the planes' are joined under the same names. */
  rows?: string;
  total?: string;
  /** The most planes that one answer holds, if that is fewer than fit. */
  most?: number;
  /** What such an answer cannot see. */
  note?: string;
}

export interface Verb<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  /** For a model choosing among tools: when to use it and what comes back, in a sentence or two. */
  description: string;
  /**
   * The parameters, which are flat: strings, numbers, booleans, enums and lists of strings. The runner adds `plane`,
   * `ref` and `budget`.
   */
  input: Shape;
  /** The parameters that the CLI takes by position. */
  positional: readonly string[];
  /** The parameters whose flags may stand with no value, which then is `true`. */
  bare?: readonly string[];
  /** The verb tells which planes there are, so it answers for the first when none is named. */
  anyPlane?: boolean;
  /**
   * No answer, note or error of the verb holds a file's text, a symbol or a commit's message when the scope is
   * `withoutSource`. A verb that does not say so is refused to such a token.
   */
  sourceFree?: boolean;
  /**
   * How the verb answers when every plane is asked and none is named: it joins all planes itself, it is asked of the plane
   * that declares its `name`, or it is asked of each. Without this, it needs a plane.
   */
  everywhere?: 'by itself' | 'from its declaration' | Spread<z.output<z.ZodObject<Shape>>>;
  run(input: z.output<z.ZodObject<Shape>>, asked: Asked): Promise<Finding>;
}

export const mayAsk = ({ withoutSource }: Pick<Scope, 'withoutSource'>, { sourceFree }: Verb): boolean =>
  !withoutSource || sourceFree === true;

/** The refusal of a verb or a route to a token that reads no source. */
export const needsSource = (what: string): EdgeplaneError =>
  new EdgeplaneError(
    'forbidden',
    `This token reads deployments and services alone. ${what} needs one of the level everything.`,
  );

export const defineVerb = <Shape extends z.ZodRawShape>(verb: Verb<Shape>): Verb => verb as unknown as Verb;
