// NATS with JetStream and the older streaming server, and MQTT. Their subscriptions may hold wildcards.
import { NONE } from '../../../facts/facts.ts';
import { methodCallAt } from '../../../flow/program.ts';
import { isAbsent, only, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Call } from '../model/call.ts';
import { writtenField } from '../model/fields.ts';
import { consume, type End, publish, type QueueLibrary } from '../model/library.ts';

const broker = 'NATS';
const receiver = /nats|^_?(nc|js|sc|ec|stan)$|jetstream|^I(Encoded)?Connection$/i;
const MAKES_STREAM =
  'CreateStream CreateOrUpdateStream CreateStreamAsync CreateOrUpdateStreamAsync AddStream addStream add_stream add create_stream get_or_create_stream';

/** A JetStream consumer takes the subjects of its filter, or else all that its stream has. */
function filtered(c: Call): End {
  const filter = c.option('filter_subject', 'filter_subjects', 'FilterSubject', 'FilterSubjects');
  const subjectsOf = (stream: Call): Val => {
    const named = stream.option('subjects', 'Subjects');
    return isAbsent(named) ? (stream.made('StreamConfig', stream.arg(0))?.arg(1) ?? named) : named;
  };
  const stream = c.beside(MAKES_STREAM, (each) => !isAbsent(subjectsOf(each)));
  const subjects = isAbsent(filter) && stream ? subjectsOf(stream) : filter;
  const isOfAnother = ({ call: { flow, unit, id, env } }: Call): boolean => {
    const on = flow.value({ unit, id: methodCallAt(unit, id)?.receiver ?? NONE, env });
    const makers = only('chain', on).flatMap(({ steps }) => steps.filter(({ name }) => name === c.name));
    return makers.length > 0 && makers.every(({ call }) => call?.id !== c.call.id);
  };
  const reading = c.beside('Consume consume', (each) => !isOfAnother(each));
  return consume(subjects, writtenField(reading?.arg(0) ?? [], 'callback') ?? reading?.callback());
}

export const natsJs: QueueLibrary = {
  broker,
  receiver,
  packages: [
    'nats',
    'nats.ws',
    'node-nats-streaming',
    '@nats-io/transport-node',
    '@nats-io/jetstream',
    '@nats-io/nats-core',
  ],
  calls: {
    'publish request': (c) => publish(c.arg(0)),
    'subscribe pullSubscribe': (c) =>
      consume(c.arg(0), writtenField(c.arg(1), 'callback') ?? c.listener('message') ?? c.callback()),
    add: (c) => /consumers/.test(c.receiverWords) && filtered(c),
  },
};

export const natsPython: QueueLibrary = {
  broker,
  receiver,
  packages: ['nats', 'stan'],
  calls: {
    'publish request': (c) => publish(c.arg(0, 'subject')),
    'subscribe pull_subscribe': (c) => consume(c.arg(0, 'subject'), c.written(undefined, 'cb')),
  },
};

/** The `jetstream` package takes a context before the subject. */
const hasContext = ({ call: { unit, positional } }: Call): boolean => {
  const term = unit.facts.terms[positional[0]?.id ?? -1];
  return term?.[0] === 'call' ? positional.length > 2 : term?.[0] === 'name' ? /ctx|context/i.test(term[2]) : false;
};

export const natsGo: QueueLibrary = {
  broker,
  receiver,
  packages: ['github.com/nats-io'],
  calls: {
    'Publish PublishAsync Request PublishRequest': (c) =>
      publish(
        c.arg(
          hasContext(c) ||
            (c.count > 2 && c.name === 'Publish' && !only('text', c.arg(0)).length && only('text', c.arg(1)).length)
            ? 1
            : 0,
        ),
      ),
    RequestWithContext: (c) => publish(c.arg(1)),
    'PublishMsg PublishMsgAsync RequestMsg'(c) {
      const message = c.arg(hasContext(c) ? 1 : 0);
      return publish(c.made('NewMsg', message)?.arg(0) ?? c.field(message, 'Subject'));
    },
    Subscribe: (c) => consume(c.arg(0), c.written(1)),
    QueueSubscribe: (c) => consume(c.arg(0), c.written(2)),
    'SubscribeSync QueueSubscribeSync ChanSubscribe ChanQueueSubscribe PullSubscribe': (c) => consume(c.arg(0)),
    'CreateOrUpdateConsumer CreateConsumer OrderedConsumer': filtered,
  },
};

/** The clients for the JVM, .NET and Rust. */
export const natsClient: QueueLibrary = {
  broker,
  receiver,
  packages: ['io.nats', 'NATS', 'async_nats', 'nats'],
  calls: {
    'publish publishAsync request Publish PublishAsync Request RequestAsync': (c) => publish(c.arg(0, 'subject')),
    'subscribe queue_subscribe Subscribe SubscribeAsync SubscribeSync': (c) =>
      consume(c.arg(0, 'subject'), c.callback() ?? c.made('createDispatcher')?.written(0)),
    'CreateOrUpdateConsumerAsync CreateConsumerAsync createOrUpdateConsumer addOrUpdateConsumer create_consumer':
      filtered,
  },
};

/** One topic, a list of them with or without their qualities of service, or the keys of a map. */
const topicsOf = (c: Call): Val =>
  c.reader.flow.flatten(c.arg(0, 'topic')).flatMap((item) => {
    if (item.kind === 'object') return item.entries.flatMap(({ name }) => (name ? text(name) : UNKNOWN));
    return item.kind === 'literal' ? [] : item;
  });

export const mqtt: QueueLibrary = {
  broker: 'MQTT',
  receiver: /mqtt/i,
  packages: ['mqtt', 'paho', 'aiomqtt', 'github.com/eclipse/paho.mqtt.golang', 'org.eclipse.paho', 'rumqttc'],
  calls: {
    'publish publishAsync Publish': (c) => publish(c.arg(0, 'topic')),
    'subscribe subscribeAsync': (c) => consume(topicsOf(c), c.listener('message') ?? c.event('on_message')),
    Subscribe: (c) => consume(c.arg(0), c.written(2)),
  },
};
