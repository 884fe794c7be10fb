// What a broker's client library provides: a table from its methods and annotations to the ends that they state.
import type { Broker, QueueVia } from '../../../../src/format/queue.ts';
import type { Expr, Hole, Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import type { Library, SourceLine } from '../../reading/protocol.ts';
import type { Call } from './call.ts';

export type Via = { [Key in keyof QueueVia]?: Val | string };

/** A publish, a consumer or a binding. Each name among `name` makes an endpoint. */
export interface End {
  kind: 'publish' | 'consume' | 'bind';
  /** Absent, it is the library's. */
  broker?: Broker;
  name: Val;
  via?: Via;
  handler?: Expr | Sym;
  /** What the handler waits on, where a wrapper's caller or subclass gives it. */
  handlerHole?: Hole;
  /** Set where only a name speaks for the library. Such a call leaves no row if it states no destination. */
  isGuess?: boolean;
  at?: SourceLine;
}

export type Ends = End | readonly End[] | undefined | false;

export interface QueueLibrary extends Library<End> {
  broker: Broker;
  /** The `space` of every end that states none. */
  space?: string;
  /** Tells a receiver of unknown origin for one of the library's, by its name or the name of its declared type. */
  receiver?: RegExp;
  /** A key lists, with spaces between, the methods and constructors that one rule reads. */
  calls?: Record<string, (call: Call) => Ends>;
  annotations?: Record<string, (annotation: Call, on: Sym) => Ends>;
}

export const publish = (name: Val, via?: Via): End => ({ kind: 'publish', name, via });
export const consume = (name: Val, handler?: Expr | Sym, via?: Via): End => ({ kind: 'consume', name, handler, via });
export const bind = (name: Val, via: Via): End => ({ kind: 'bind', name, via });

export const listOf = (ends: Ends): readonly End[] => (ends ? [ends].flat() : []);

/** The rule that a table has for a name. */
export const ruleFor = <Rule>(table: Record<string, Rule> | undefined, name: string): Rule | undefined =>
  Object.entries(table ?? {}).find(([names]) => names.split(' ').includes(name))?.[1];
