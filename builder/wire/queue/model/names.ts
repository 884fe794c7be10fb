// Turns what a client is given as a destination into names. It is often no string, but something made from one:
//
//     channel.queue_declare('mail').method.queue      sqs.get_queue_url(QueueName='scans')['QueueUrl']      new Queue("mail")
import { Invocation } from '../../../flow/invocation.ts';
import type { LibraryMeanings } from '../../../flow/libraries.ts';
import { calleeName } from '../../../flow/program.ts';
import { type Chain, type Hole, type Item, isAbsent, only, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Functions } from '../../libraries/functions.ts';
import type { Reader } from '../../reading/reader.ts';
import { beansFor } from './beans.ts';
import { Call, unnamed } from './call.ts';

const MAX_DEPTH = 5;
const DECLARES_QUEUE = /^(assertQueue|queue_?declare(Passive)?(Async)?|declare_queue)$/i;
const LOOKS_UP = /^(get_?queue_?(url|by_name)|create_?(queue|topic))(Command|Async)?$/i;
/** Calls and constructors whose first argument is the name of what they give. */
const NAMED_FIRST =
  /^(Queue|\w*Exchange|(get|declare)_exchange|durable|nonDurable|NewTopic|name|(Channel|Pattern)Topic|RedisChannel|Literal|Pattern|compile|RegExp|ActiveMQ(Queue|Topic)|TopicPartition|[Tt]opic|[Ss]ubscription|singleton(List)?|String|ptr|Ptr)$/;
/** These take a project first, and the name last. */
const NAMED_LAST = /^((topic|subscription)_?path|of|create|FromProject(Topic|Subscription)|(Topic|Subscription)Name)$/i;
const LISTS = /^(asList|listOf|setOf|mutableListOf|arrayOf)$|^java\.util\.(List|Set)\.of$/;

function declared(call: Invocation): Val {
  const name = call.arg(0, 'queue', 'name');
  const isEmpty = isAbsent(name) || name.every((item) => item.kind === 'text' && item.text === '');
  return isEmpty ? unnamed(call) : name;
}

function nameOfChain(reader: Reader, chain: Chain): Val {
  for (const { name, call } of chain.steps.slice(chain.declared ? 1 : 0).toReversed()) {
    if (!call) continue;
    if (DECLARES_QUEUE.test(name) || name === 'AnonymousQueue') return declared(call);
    if (LISTS.test(name) || LISTS.test(chain.origin)) return [{ kind: 'list', items: call.positional }];
    if (LOOKS_UP.test(name) || name === 'send') {
      const named = new Call(reader, name, call).option('QueueName', 'queueName', 'queue_name', 'Name', 'name');
      // A call with no arguments only takes the URL out of a response.
      if (isAbsent(named) && isAbsent(call.arg(0))) continue;
      return isAbsent(named) ? call.arg(0) : named;
    }
    if (NAMED_LAST.test(name) && /pubsub|FromProject/i.test(chain.origin)) return call.arg(-1);
    const first = NAMED_FIRST.test(name) ? call.arg(0, 'name', 'value') : [];
    if (!isAbsent(first)) return first;
    if (name === 'Queue' || name === 'nonDurable') return unnamed(call);
  }
  const beans = chain.declared ? beansFor(reader, chain) : [];
  return beans.length ? beans : [chain.declared ?? { kind: 'hole' }];
}

/** The queue that a callback is given, as `q` is in `assertQueue('', {}, (error, q) => …)`. */
function givenToCallback({ flow }: Reader, { open }: Hole): Val | undefined {
  if (open?.kind !== 'parameter' || open.fn.decl.label) return undefined;
  const { unit, id } = open.fn;
  const { terms } = unit.facts;
  const isCallback = (argument: number): boolean => terms[argument]?.[0] === 'decl' && terms[argument][1] === id;
  const at = terms.findIndex((term) => term[0] === 'call' && term[2].some(isCallback));
  const isDeclaration = DECLARES_QUEUE.test(calleeName(unit, at) ?? '');
  return isDeclaration ? declared(new Invocation(flow, flow.world.root, unit, at)) : undefined;
}

/** The strings and holes that name the destinations in a value. */
export function namesIn(reader: Reader, value: Val, depth = 0): Val {
  if (depth > MAX_DEPTH) return UNKNOWN;
  return reader.flow.flatten(value).flatMap((item): readonly Item[] => {
    const inner =
      item.kind === 'chain' ? nameOfChain(reader, item) : item.kind === 'hole' && givenToCallback(reader, item);
    return inner ? namesIn(reader, inner, depth + 1) : [item];
  });
}

/** Keeps a queue's declaration or look-up in sight where the client that makes it is, or may be, of unknown origin. */
export const declarationOf: LibraryMeanings['method'] = (name, receiver, call) => {
  if (!DECLARES_QUEUE.test(name) && !LOOKS_UP.test(name)) return undefined;
  const known = only('chain', receiver());
  if (known.length === 0) return [{ kind: 'chain', origin: name, steps: [{ name, call }] }];
  const isMixed = known.length < receiver().length;
  return isMixed ? known.map((client) => ({ ...client, steps: [...client.steps, { name, call }] })) : undefined;
};

/** The SDKs for Go take a pointer to each string. */
export const WRAPPERS: Functions = [
  [/^github\.com\/aws\/aws-sdk-go(-v2)?\/aws\.(To)?String(Value)?$/, (call) => call.arg(0)],
];
