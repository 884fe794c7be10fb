// Says whether a name that is published fits the name or the pattern that is subscribed to, by each broker's rules.
import { RE2JS } from 're2js';
import { HOLE } from '../../format/endpoint.ts';
import { type QueueVia, UNNAMED } from '../../format/queue.ts';

/** How a broker splits a name into words, and its wildcards for one word and for several. */
interface Wildcards {
  separator: string;
  one: string;
  many: string;
  /** The fewest words that `many` stands for. */
  least: 0 | 1;
}

export const AMQP_WILDCARDS: Wildcards = { separator: '.', one: '*', many: '#', least: 0 };
const WILDCARDS: Record<string, Wildcards> = {
  NATS: { separator: '.', one: '*', many: '>', least: 1 },
  MQTT: { separator: '/', one: '+', many: '#', least: 0 },
};

/** These are addressed by a URL, an ARN or a resource path, of which the last part is the name. */
const BY_RESOURCE = new Set(['SQS', 'SNS', 'PUBSUB']);

export const plainName = (broker: string, name: string): string =>
  BY_RESOURCE.has(broker) ? (name.split(/[/:]/).findLast(Boolean) ?? '') : name;

/** Two names with unknown parts are taken for one only if they are written alike, and state more than punctuation. */
export function isSameName(a: string, b: string): boolean {
  // One reading of an unnamed queue may have followed more callers than another.
  if (a.startsWith(UNNAMED)) return `${a} `.startsWith(`${b} `) || `${b} `.startsWith(`${a} `);
  return a === b && (!a.includes(HOLE) || /[\p{L}\d]{3}/u.test(a));
}

/** An unknown part of the name counts as one word, which only a wildcard is sure to take. */
export function fitsWords(name: string, pattern: string, { separator, one, many, least }: Wildcards): boolean {
  if (isSameName(name, pattern)) return true;
  const words = name.split(separator);
  // `reached[i]` says that the pattern so far takes exactly the first i words.
  let reached = [true, ...words.map(() => false)];
  for (const part of pattern.split(separator)) {
    const [before, first] = [reached, reached.indexOf(true)];
    if (first < 0) return false;
    const takes = (word = ''): boolean => part === one || (part === word && !word.includes(HOLE));
    reached = before.map((_, i) => (part === many ? i >= first + least : !!before[i - 1] && takes(words[i - 1])));
  }
  return reached.at(-1) === true;
}

const globToRegex = (glob: string): string =>
  glob.replace(/[.+^$(){}|\\]|[*?]/g, (mark) => (mark === '*' ? '.*' : mark === '?' ? '.' : `\\${mark}`));

/** The test of a subscription that is a pattern, or undefined for a plain name. */
export function patternOf(
  broker: string,
  name: string,
  { pattern }: QueueVia,
): ((name: string) => boolean) | undefined {
  const wildcards = WILDCARDS[broker];
  if (wildcards) {
    const isPattern = name.split(wildcards.separator).some((word) => word === wildcards.one || word === wildcards.many);
    return isPattern ? (published) => fitsWords(published, name, wildcards) : undefined;
  }
  if (!pattern) return undefined;
  if (name.includes(HOLE)) return () => false;
  try {
    const regex = RE2JS.compile(pattern === 'glob' ? globToRegex(name) : name);
    return (published) => regex.matches(published);
  } catch {
    // A pattern with a look-around cannot be run in linear time, so its consumer is listed as unreached.
    return () => false;
  }
}
