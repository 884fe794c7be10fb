// Kafka's clients. A consumer names its topics, or a regular expression for them.
import { contains } from '../../../flow/env.ts';
import { type Expr, isAbsent, mapText, only, text, texts, UNKNOWN, type Val } from '../../../flow/values.ts';
import { type Call, scopeOf } from '../model/call.ts';
import { writtenField } from '../model/fields.ts';
import { consume, type End, publish, type QueueLibrary } from '../model/library.ts';
import { element, listeners } from './spring.ts';

const broker = 'KAFKA';
const receiver = /kafka|producer|consumer/i;
const REGEX = { pattern: 'regex' };

/** librdkafka takes a topic that begins with `^` for a pattern, which may match the start of a name alone. */
const subscribed = ({ reader }: Call, topics: Val, handler?: Expr): End[] =>
  reader.flow.flatten(topics).map((item) => {
    const isPattern = item.kind === 'text' && item.text.startsWith('^');
    return isPattern ? consume([{ ...item, text: `${item.text}.*` }], handler, REGEX) : consume([item], handler);
  });

/** The JavaScript regular expressions that an expression is or lists, each to match anywhere in a name. */
function regexesIn(expr: Expr | undefined): string[] {
  const term = expr?.unit.facts.terms[expr.id];
  if (expr && term?.[0] === 'list') return term[1].flatMap((id) => regexesIn({ ...expr, id }));
  return term?.[0] === 'literal' && /regex/i.test(term[1]) && term[2] ? [`.*(?:${term[2]}).*`] : [];
}

export const kafkaJs: QueueLibrary = {
  broker,
  receiver,
  packages: ['kafkajs', '@confluentinc/kafka-javascript', 'node-rdkafka', 'kafka-node'],
  calls: {
    send: (c) => !only('text', c.arg(0)).length && publish(c.field(c.arg(0), 'topic')),
    sendBatch: (c) => publish(c.field(c.field(c.arg(0), 'topicMessages'), 'topic')),
    produce: (c) => publish(c.arg(0)),
    Consumer: (c) => c.count > 1 && consume(c.field(c.arg(1), 'topic'), c.listener('message')),
    subscribe(c) {
      if (only('list', c.arg(0)).length) return subscribed(c, c.arg(0), c.listener('data'));
      const handler = writtenField(c.beside('run')?.arg(0) ?? [], 'eachMessage', 'eachBatch');
      const patterns = regexesIn(writtenField(c.arg(0), 'topic', 'topics'));
      const topics = c.reader.flow.flatten(c.field(c.arg(0), 'topic', 'topics'));
      const named = patterns.length ? only('text', topics) : topics;
      return [
        ...patterns.map((pattern) => consume(text(pattern), handler, REGEX)),
        ...(named.length || !patterns.length ? [consume(named, handler)] : []),
      ];
    },
  },
};

export const kafkaPython: QueueLibrary = {
  broker,
  receiver,
  packages: ['kafka', 'aiokafka', 'confluent_kafka'],
  calls: {
    'send send_and_wait produce': (c) => publish(c.arg(0, 'topic')),
    'KafkaConsumer AIOKafkaConsumer': (c) => c.count > 0 && consume(c.args()),
    subscribe(c) {
      const patterns = only('text', c.arg(undefined, 'pattern')).map((each) => ({ ...each, text: `${each.text}.*` }));
      return patterns.length ? consume(patterns, undefined, REGEX) : subscribed(c, c.arg(0, 'topics'));
    },
  },
};

/** The messages in sight of `producer.Input() <- message`: a literal after it, or else its function's variables. */
function sentOnChannel({ call: { flow, unit, env, owner, id } }: Call): Val {
  const isMessage = (value: Val): boolean =>
    only('chain', value).some(({ origin }) => origin.endsWith('.ProducerMessage'));
  const held = unit.facts.decls.flatMap(({ kind }, at) => {
    const isNear = kind !== 'function' && owner && contains(scopeOf(owner), unit.symbol(at));
    const value = isNear ? flow.variables.read(unit.symbol(at), env) : [];
    return isMessage(value) ? value : [];
  });
  if (held.length) return held;
  const literals = unit.facts.terms.flatMap(([kind], at) =>
    kind === 'cast' && at > id ? [flow.value({ unit, id: at, env })] : [],
  );
  return literals.find(isMessage) ?? UNKNOWN;
}

export const sarama: QueueLibrary = {
  broker,
  receiver,
  packages: ['github.com/IBM/sarama', 'github.com/Shopify/sarama'],
  calls: {
    'SendMessage SendMessages': (c) => publish(c.field(c.arg(0), 'Topic')),
    Input: (c) => c.count === 0 && publish(c.field(sentOnChannel(c), 'Topic')),
    Consume: (c) => c.count === 3 && consume(c.arg(1), c.written(2)),
    ConsumePartition: (c) => consume(c.arg(0)),
  },
};

export const kafkaGo: QueueLibrary = {
  broker,
  receiver: /kafka|writer|producer/i,
  packages: ['github.com/segmentio/kafka-go'],
  calls: {
    WriteMessages(c) {
      // The topic is the writer's or each message's, never both.
      const options = [c.field(c.args(1), 'Topic'), c.field(c.receiver, 'Topic'), c.made('DialLeader')?.arg(3) ?? []];
      const isKnown = (value: Val): boolean =>
        texts(value).some(({ text, holes }) => text.length > 1 || holes[0]?.variable);
      return publish(options.find(isKnown) ?? options.flat());
    },
    NewReader: (c) => consume(c.field(c.arg(0), 'Topic', 'GroupTopics')),
  },
};

export const confluentGo: QueueLibrary = {
  broker,
  receiver,
  packages: ['github.com/confluentinc/confluent-kafka-go', 'gopkg.in/confluentinc/confluent-kafka-go'],
  calls: {
    Produce: (c) => publish(c.field(c.field(c.arg(0), 'TopicPartition'), 'Topic')),
    'Subscribe SubscribeTopics': (c) => subscribed(c, c.arg(0)),
  },
};

export const franzGo: QueueLibrary = {
  broker,
  packages: ['github.com/twmb/franz-go'],
  calls: {
    'Produce ProduceSync TryProduce'(c) {
      const topic = c.field(c.arg(1), 'Topic');
      return publish(isAbsent(topic) ? (c.beside('DefaultProduceTopic')?.arg(0) ?? topic) : topic);
    },
    ConsumeTopics(c) {
      if (!c.beside('ConsumeRegex')) return consume(c.args());
      const patterns = mapText(c.reader.flow.flatten(c.args()), (pattern) => `.*(?:${pattern}).*`);
      return consume(patterns, undefined, REGEX);
    },
  },
};

/** The topic of a `ProducerRecord`, or of a Spring message with that header. */
function topicOf(c: Call, record: Val): Val {
  const steps = only('chain', record).flatMap((chain) => chain.steps);
  const header = steps.find(
    ({ name, call }) =>
      name === 'setHeader' && only('chain', call?.arg(0) ?? []).some(({ origin }) => origin.endsWith('TOPIC')),
  );
  return c.made('ProducerRecord', record)?.arg(0) ?? header?.call?.arg(1) ?? record;
}

export const kafkaJvm: QueueLibrary = {
  broker,
  receiver: /kafka|producer$|consumer$|StreamsBuilder|KStream/i,
  packages: ['org.apache.kafka', 'org.springframework.kafka', 'reactor.kafka'],
  calls: {
    'send sendAndReceive': (c) => c.count > 0 && publish(topicOf(c, c.arg(0))),
    sendDefault: (c) => publish(c.reader.setting(c.call.unit, 'spring.kafka.template.default-topic')),
    'subscribe subscription': (c) =>
      c.count > 0 &&
      !only('function', c.arg(0)).length &&
      consume(c.arg(0), undefined, c.made('compile', c.arg(0)) && REGEX),
    'stream table globalTable': (c) => c.count > 0 && consume(c.arg(0)),
    to: (c) => publish(c.arg(0)),
  },
  annotations: {
    KafkaListener(a, on) {
      const pattern = element(a, undefined, 'topicPattern');
      const [name, via] = isAbsent(pattern) ? [element(a, undefined, 'topics')] : [pattern, REGEX];
      return listeners(a.reader, on).map((method) => consume(name, method, via));
    },
  },
};

export const confluentNet: QueueLibrary = {
  broker,
  receiver,
  packages: ['Confluent.Kafka'],
  calls: {
    'Produce ProduceAsync': (c) => publish(c.arg(0, 'topic')),
    Subscribe: (c) => c.count === 1 && subscribed(c, c.arg(0)),
  },
};

export const rdKafka: QueueLibrary = {
  broker,
  receiver: /consumer|^(Future|Base)Record$/i,
  packages: ['rdkafka'],
  calls: { to: (c) => publish(c.arg(0)), subscribe: (c) => subscribed(c, c.arg(0)) },
};
