// Redis as a broker: channels, lists and streams, which share no names. Its clients all follow the commands' own order.
import { isAbsent, only, text, type Val } from '../../../flow/values.ts';
import type { Call } from '../model/call.ts';
import { consume, type End, publish, type QueueLibrary } from '../model/library.ts';
import { adapted } from './spring.ts';

const [CHANNEL, LIST, STREAM] = [{ space: 'channel' }, { space: 'list' }, { space: 'stream' }];
const GLOB = { ...CHANNEL, pattern: 'glob' };

/** A command as the clients spell it: `lpush`, `lPush` and `LPush`. */
const spelled = (...commands: string[]): string =>
  commands.flatMap((name) => [name, name.toLowerCase(), name.charAt(0).toLowerCase() + name.slice(1)]).join(' ');

/** The place of the key. Go's clients take a context first, since version 8. */
const first = (c: Call): number =>
  c.call.unit.language.name === 'go' && c.count > 1 && !only('text', c.arg(0)).length ? 1 : 0;
const key = (c: Call): Val => c.arg(first(c), 'name', 'channel', 'key', 'keys');

/** The names among some arguments, without the timeouts and callbacks beside them. */
function keys(c: Call): Val {
  const all = c.reader.flow.flatten(c.count ? c.args(first(c)) : key(c));
  const names = all.filter((item) => item.kind === 'text' || (item.kind === 'hole' && item.variable));
  return names.length ? names : all.filter((item) => item.kind === 'hole' || item.kind === 'chain');
}

function subscribed(c: Call): End | End[] {
  const via = /^p/i.test(c.name) || c.made('Pattern', c.arg(0)) ? GLOB : CHANNEL;
  const byKeyword = c.call.keywords.entries.flatMap((entry) => {
    const entries =
      entry.name === undefined
        ? only('object', c.reader.flow.value(entry.spread)).flatMap((each) => each.entries)
        : [entry];
    return entries.flatMap((each) => (each.name === undefined ? [] : consume(text(each.name), each.value, via)));
  });
  if (c.count === 0) return byKeyword;
  return consume(keys(c), c.listener('message', 'pmessage') ?? c.callback(), via);
}

/** The streams that a read names: after the word STREAMS, as the keys of a map, or in its options. */
function streamsOf(c: Call): Val {
  const all = c.reader.flow.flatten(c.args());
  const marker = all.findIndex((item) => item.kind === 'text' && item.text.toUpperCase() === 'STREAMS');
  if (marker >= 0) return all.slice(marker + 1, marker + 1 + Math.ceil((all.length - marker - 1) / 2));
  const maps = only('object', c.call.unit.language.name === 'python' ? [...all, ...c.arg(undefined, 'streams')] : []);
  if (maps.length) return maps.flatMap(({ entries }) => entries.flatMap(({ name }) => (name ? text(name) : [])));
  const objects = only('object', all);
  const listed = c.reader.flow.flatten(objects.length ? c.field(objects, 'key') : c.option('Streams'));
  return listed.filter((item) => item.kind !== 'text' || !/^([>$]|[\d-]+)$/.test(item.text));
}

export const redis: QueueLibrary = {
  broker: 'REDIS',
  receiver: /redis|jedis|^_?rdb$|^I(Database|Subscriber)$|^GetSubscriber$/i,
  packages: [
    ...['redis', 'ioredis', '@redis/client', 'aioredis', 'redis.clients', 'io.lettuce', 'StackExchange.Redis'],
    ...['github.com/redis/go-redis', 'github.com/go-redis/redis'],
  ],
  calls: {
    [spelled('Publish', 'PublishAsync')]: (c) => publish(key(c), CHANNEL),
    [spelled('Subscribe', 'PSubscribe', 'SubscribeAsync')]: subscribed,
    [spelled('LPush', 'RPush', 'ListLeftPush', 'ListRightPush', 'ListLeftPushAsync', 'ListRightPushAsync')]: (c) =>
      publish(key(c), LIST),
    [spelled('BLPop', 'BRPop', 'BlPop', 'BrPop')]: (c) => consume(keys(c), undefined, LIST),
    [spelled(
      'LPop',
      'RPop',
      'RPopLPush',
      'BRPopLPush',
      'BrPopLPush',
      'LMove',
      'BLMove',
      'BlMove',
      'ListLeftPop',
      'ListRightPop',
      'ListLeftPopAsync',
      'ListRightPopAsync',
    )]: (c) => consume(key(c), undefined, LIST),
    [spelled('XAdd', 'StreamAdd', 'StreamAddAsync')]: (c) =>
      publish(c.name === 'XAdd' ? c.option('Stream') : key(c), STREAM),
    [spelled('XRead', 'XReadGroup')]: (c) => consume(streamsOf(c), undefined, STREAM),
    'StreamRead StreamReadAsync StreamReadGroup StreamReadGroupAsync': (c) => consume(key(c), undefined, STREAM),
  },
};

export const springRedis: QueueLibrary = {
  broker: 'REDIS',
  receiver: /redis/i,
  packages: ['org.springframework.data.redis'],
  calls: {
    convertAndSend: (c) => publish(c.arg(0), CHANNEL),
    addMessageListener: (c) =>
      consume(c.arg(1), adapted(c, c.arg(0)) ?? c.written(0), c.made('PatternTopic', c.arg(1)) ? GLOB : CHANNEL),
    'leftPush rightPush': (c) => c.count > 1 && publish(c.arg(0), LIST),
    'leftPop rightPop': (c) => !isAbsent(c.arg(0)) && consume(c.arg(0), undefined, LIST),
  },
};
