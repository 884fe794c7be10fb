// A message is the one link that a change travels forwards: whoever receives it depends on the code that publishes it.
import type { Section } from '../../answer/answer.ts';
import { oneLine, placeOf } from '../../answer/rows.ts';
import { firstFew } from '../../common/counted.ts';
import { HOPS } from '../../format/code/schema.ts';
import type { WireSite } from '../../format/endpoint.ts';
import type { Pager } from '../scope/cursor.ts';
import { type Matcher, spell } from '../wire/match.ts';
import type { Reached } from './radius.ts';

const FIRST_ROWS = 40;
const MESSAGES_NAMED = 5;
const NOT_RUN: readonly string[] = [...HOPS, 'IMPORTS'];

/** A consumer of a message that the changed code publishes. */
export type Receiver = Pick<WireSite, 'file' | 'line'> & {
  plane: string;
  service: string | null;
  key: string;
  /** What it consumes, and what is published. They differ where a binding or a pattern lies between. */
  route: string;
  message: string;
  /** The key of the publisher. */
  from: string;
};

export interface Messages {
  receivers: Receiver[];
  /** The messages that no consumer which was read receives. */
  unheard: string[];
}

/** The nodes of a radius that run the changed code in their own process, nearest first. */
export function runningIt(seeds: readonly number[], reached: readonly Reached[]): Set<number> {
  const ids = new Set(seeds);
  for (const { src, dst, type, route } of reached) if (ids.has(dst) && !route && !NOT_RUN.includes(type)) ids.add(src);
  return ids;
}

export const isPublishBy =
  (ids: ReadonlySet<number>) =>
  ({ protocol, side, test, id }: WireSite): boolean =>
    protocol === 'queue' && side === 'requests' && !test && ids.has(id);

/** What these nodes of the plane `home` publish, and who receives it. */
export function messagesOf(matcher: Matcher | undefined, home: string, ids: ReadonlySet<number>): Messages {
  const receivers = new Map<string, Receiver>();
  const unheard = new Set<string>();
  if (!matcher) return { receivers: [], unheard: [] };
  const nearness = new Map([...ids].map((id, i) => [id, i]));
  const publishes = matcher.requests.filter(({ plane }) => plane === home).filter(isPublishBy(ids));
  for (const publish of publishes.sort((a, b) => (nearness.get(a.id) ?? 0) - (nearness.get(b.id) ?? 0))) {
    const message = publish.path ? spell(publish) : `an unread message at ${placeOf(publish)}`;
    const { routes } = matcher.match(publish);
    if (routes.length === 0) unheard.add(message);
    for (const consumer of routes) {
      const { plane, symbol: key } = consumer;
      const { file, line } = consumer.handler ?? consumer;
      const service = matcher.network.serviceOf(consumer)?.name ?? null;
      const row = { plane, service, key, file, line, route: spell(consumer), message };
      if (!receivers.has(JSON.stringify(row))) receivers.set(JSON.stringify(row), { ...row, from: publish.symbol });
    }
  }
  return { receivers: [...receivers.values()], unheard: [...unheard] };
}

function receiverRow(row: Receiver, home: string): string {
  const { plane, service, key, route, message, from } = row;
  const where = [plane === home ? '' : `  in ${plane}`, service && service !== plane ? `  service ${service}` : ''];
  const as = route === message ? '' : `, received as ${route}`;
  return oneLine(`${message}  → ${key}  ${placeOf(row)}${where.join('')}  [published by ${from}${as}]`);
}

/** The part of `impact` and `affected` that messages give. `across` says that other planes were read. */
export function messagesPart(
  { receivers, unheard }: Messages,
  home: string,
  pager: Pager,
  across: boolean,
): { shown: Receiver[]; sections: Section[]; notes: string[] } {
  const { shown, section } = pager.list('receivers', receivers, FIRST_ROWS);
  const cure = across ? '' : ' Pass across for those of other repositories.';
  const note = unheard.length
    ? `No consumer that was read receives ${firstFew(unheard, MESSAGES_NAMED)}, which the changed code may publish.${cure}`
    : receivers.length > 0 && !across && `Only this plane's consumers are listed.${cure}`;
  return {
    shown,
    sections: section(`consumers that receive its messages (${receivers.length})`, (row) => receiverRow(row, home)),
    notes: note ? [oneLine(note)] : [],
  };
}
