// Ruby's clients of RabbitMQ, Kafka, SQS and Redis, and the frameworks whose consumers are classes.
import { Invocation } from '../../../flow/invocation.ts';
import { EMPTY, type Expr, each, isAbsent, literals, only, text, type Val } from '../../../flow/values.ts';
import { BLOCK } from '../../../languages/ruby/front/vocabulary.ts';
import { classIn, inheritsFrom, methodOf } from '../../../languages/ruby/rules/classes.ts';
import type { Sym } from '../../../link/api.ts';
import { callsInBlock } from '../../reading/blocks.ts';
import type { Reader } from '../../reading/reader.ts';
import { Call, unnamed } from '../model/call.ts';
import { bind, consume, type End, publish, type QueueLibrary } from '../model/library.ts';
import { aws } from './aws.ts';
import { bound, sent } from './rabbitmq.ts';
import { redis } from './redis.ts';

const EXCHANGES = 'topic fanout direct headers exchange';
const QUEUES = 'queue quorum_queue durable_queue stream temporary_queue';

const blockOf = (c: Call): Expr | undefined => c.written(undefined, BLOCK);

/** The name of a queue or an exchange of Bunny's, given the object or its `name`. */
function nameOf(c: Call, value: Val): Val {
  return each(value, (item) => {
    const made = c.made(`${EXCHANGES} ${QUEUES} default_exchange`, [item]);
    if (!made) return [item];
    if (made.name === 'default_exchange') return EMPTY;
    const name = made.arg(0);
    return isAbsent(name) || literals(name)[0] === '' ? unnamed(made.call) : name;
  });
}

/** The ends that a macro in the body of a consumer's class states. */
function* byMacro(reader: Reader, macro: string, base: RegExp, read: (c: Call, type: Sym) => End[]): Iterable<End> {
  const { flow } = reader;
  for (const at of flow.program.calls((name) => name === macro)) {
    if (!inheritsFrom(flow.linker, at.owner.decl.kind === 'type' ? at.owner : undefined, base)) continue;
    flow.begin(reader.base);
    const c = new Call(reader, macro, new Invocation(flow, reader.base.root, at.unit, at.id));
    for (const end of read(c, at.owner)) yield { ...end, at };
  }
}

const handlerIn = ({ reader }: Call, type: Sym | undefined, ...names: string[]): Sym | undefined =>
  names.flatMap((name) => methodOf(reader.flow.linker, type, name) ?? [])[0] ?? type;

export const bunny: QueueLibrary = {
  broker: 'RABBITMQ',
  packages: ['Bunny', 'Sneakers'],
  callbacks: ['with_channel'],
  calls: {
    publish(c) {
      const key = nameOf(c, c.arg(undefined, 'routing_key', 'to_queue'));
      if (c.made(QUEUES)) return publish(nameOf(c, c.receiver));
      return sent(only('chain', c.receiver)[0]?.origin === 'Sneakers' ? text('sneakers') : nameOf(c, c.receiver), key);
    },
    basic_publish: (c) => sent(nameOf(c, c.arg(1)), nameOf(c, c.arg(2))),
    'subscribe pop': (c) => consume(nameOf(c, c.receiver), blockOf(c)),
    bind: (c) => !!c.made(QUEUES) && bound(nameOf(c, c.receiver), nameOf(c, c.arg(0)), c.arg(undefined, 'routing_key')),
    queue_bind: (c) => bound(nameOf(c, c.arg(0)), nameOf(c, c.arg(1)), c.arg(undefined, 'routing_key')),
    'topic fanout direct': (c) =>
      !!c.made('create_channel channel with_channel') && bind(EMPTY, { exchange: c.arg(0), to: '', type: c.name }),
  },
  // A Sneakers worker binds its queue to the exchange `sneakers`, by the queue's name, unless it says otherwise.
  scan: (reader) =>
    byMacro(reader, 'from_queue', /^Sneakers::Worker$/, (c, type) => {
      const [queue, exchange, key] = [c.arg(0), c.arg(undefined, 'exchange'), c.arg(undefined, 'routing_key')];
      return [
        consume(queue, handlerIn(c, type, 'work_with_params', 'work')),
        bound(queue, isAbsent(exchange) ? text('sneakers') : exchange, isAbsent(key) ? queue : key),
      ];
    }),
};

/** Karafka routes a topic to a class: `topic :orders do consumer OrdersConsumer end`. */
function* karafkaTopics(reader: Reader): Iterable<End> {
  const { flow, base } = reader;
  for (const at of flow.program.calls((name) => name === 'topic')) {
    flow.begin(base);
    const c = new Call(reader, 'topic', new Invocation(flow, base.root, at.unit, at.id));
    const [block] = only('function', c.arg(undefined, BLOCK));
    const named = block && callsInBlock(flow, block, (name) => name === 'consumer')[0]?.written(0);
    const type = named && classIn(flow.linker.evaluate(named.unit, named.id));
    if (type) yield { ...consume(c.arg(0), handlerIn(c, type, 'consume')), at };
  }
}

export const rubyKafka: QueueLibrary = {
  broker: 'KAFKA',
  receiver: /kafka/i,
  packages: ['Kafka', 'Rdkafka', 'Karafka', 'WaterDrop', 'Racecar', 'DeliveryBoy'],
  calls: {
    'deliver_message deliver deliver_async produce produce_sync produce_async': (c) =>
      !isAbsent(c.option('topic')) && publish(c.option('topic')),
    subscribe(c) {
      const isOfClient = ({ call }: Call): boolean => only('chain', call.flow.callee(call)).length > 0;
      const loop = c.beside('each each_message each_batch', isOfClient);
      return !c.made('monitor') && consume(c.args(), loop && blockOf(loop));
    },
    each_message: (c) => !isAbsent(c.arg(undefined, 'topic')) && consume(c.arg(undefined, 'topic'), blockOf(c)),
  },
  *scan(reader) {
    yield* karafkaTopics(reader);
    yield* byMacro(reader, 'subscribes_to', /^Racecar::Consumer$/, (c, type) => [
      consume(c.args(), handlerIn(c, type, 'process', 'process_batch')),
    ]);
  },
};

export const rubyAws: QueueLibrary = {
  ...aws,
  packages: ['Aws.SQS', 'Aws.SNS', 'Shoryuken'],
  calls: { ...aws.calls, poll: (c) => !!c.made('QueuePoller') && consume(c.madeWith('QueuePoller'), blockOf(c)) },
  scan: (reader) =>
    byMacro(reader, 'shoryuken_options', /^Shoryuken::Worker$/, (c, type) => [
      consume(c.arg(undefined, 'queue'), handlerIn(c, type, 'perform')),
    ]),
};

export const rubyRedis: QueueLibrary = { ...redis, packages: ['Redis'] };
