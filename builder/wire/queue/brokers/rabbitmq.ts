// RabbitMQ's clients. A message goes to an exchange, whose bindings pick queues; the exchange '' sends to the queue
// that the routing key names.
import { asText, EMPTY, isAbsent, mapText, only, type Val } from '../../../flow/values.ts';
import { type Call, unnamed } from '../model/call.ts';
import { bind, consume, type End, publish, type QueueLibrary } from '../model/library.ts';

const broker = 'RABBITMQ';
const receiver = /chan|^_?ch$|amqp|rabbit|^IModel$/i;

export const orEmpty = (value: Val): Val => {
  const isEmpty = isAbsent(value) || only('chain', value).some(({ origin }) => origin.endsWith('.Empty'));
  return isEmpty ? EMPTY : value;
};

/** An exchange's type, from a string or from a constant such as `ExchangeType.Topic`. */
export const typeOf = (value: Val): Val =>
  mapText(value.map(asText), (text) => /fanout|topic|direct|headers/.exec(text.toLowerCase())?.[0] ?? text);

export const sent = (exchange: Val, key: Val): End => publish(orEmpty(key), { exchange: orEmpty(exchange) });
export const bound = (queue: Val, exchange: Val, key: Val, type?: Val): End =>
  bind(orEmpty(key), { exchange, to: queue, type: type && !isAbsent(type) ? typeOf(type) : undefined });
const chained = (to: Val, exchange: Val, key: Val): End => bind(orEmpty(key), { exchange, to, toSpace: 'exchange' });
const declared = (exchange: Val, type: Val): End | false =>
  !isAbsent(type) && bind(EMPTY, { exchange, to: '', type: typeOf(type) });

export const amqplib: QueueLibrary = {
  broker,
  receiver,
  packages: ['amqplib', 'amqp-connection-manager'],
  calls: {
    publish: (c) => c.count > 2 && sent(c.arg(0), c.arg(1)),
    sendToQueue: (c) => publish(c.arg(0)),
    consume: (c) => consume(c.arg(0), c.written(1)),
    bindQueue: (c) => bound(c.arg(0), c.arg(1), c.arg(2)),
    bindExchange: (c) => chained(c.arg(0), c.arg(1), c.arg(2)),
    assertExchange: (c) => declared(c.arg(0), c.arg(1)),
  },
};

export const nestRabbit: QueueLibrary = {
  broker,
  receiver: /amqp/i,
  packages: ['@golevelup/nestjs-rabbitmq'],
  calls: {
    publish: (c) => sent(c.arg(0), c.arg(1)),
    request: (c) => sent(c.option('exchange'), c.option('routingKey')),
  },
  annotations: {
    'RabbitSubscribe RabbitRPC'(a, on) {
      const queue = isAbsent(a.option('queue')) ? unnamed(a.call) : a.option('queue');
      return [consume(queue, on), bound(queue, a.option('exchange'), a.option('routingKey'))];
    },
  },
};

export const pika: QueueLibrary = {
  broker,
  receiver,
  packages: ['pika', 'amqp', 'amqpstorm'],
  calls: {
    basic_publish: (c) => sent(c.arg(0, 'exchange'), c.arg(1, 'routing_key')),
    // Before pika 1.0 the callback came first.
    basic_consume: (c) =>
      c.count === 1 && c.written(undefined, 'queue')
        ? consume(c.arg(undefined, 'queue'), c.written(0))
        : consume(c.arg(0, 'queue'), c.written(1, 'on_message_callback', 'callback')),
    'basic_get consume': (c) => consume(c.arg(0, 'queue')),
    queue_bind(c) {
      const [queue, key] = [c.arg(0, 'queue'), c.arg(2, 'routing_key')];
      return bound(queue, c.arg(1, 'exchange'), isAbsent(key) ? queue : key);
    },
    exchange_bind: (c) => chained(c.arg(0, 'destination'), c.arg(1, 'source'), c.arg(2, 'routing_key')),
    exchange_declare: (c) => declared(c.arg(0, 'exchange'), c.arg(1, 'exchange_type', 'type')),
  },
};

const isDefault = (c: Call): boolean => /default_exchange/.test(c.receiverWords);

export const aioPika: QueueLibrary = {
  broker,
  receiver: /exchange$|queue$|channel$/i,
  packages: ['aio_pika'],
  calls: {
    publish: (c) => sent(isDefault(c) ? EMPTY : c.receiver, c.arg(1, 'routing_key')),
    'consume iterator': (c) => consume(c.receiver, c.written(0, 'callback')),
    bind: (c) => bound(c.receiver, c.arg(0, 'exchange'), c.arg(1, 'routing_key')),
    declare_exchange: (c) => declared(c.arg(0, 'name'), c.arg(1, 'type')),
  },
};

export const amqpGo: QueueLibrary = {
  broker,
  receiver,
  packages: ['github.com/rabbitmq/amqp091-go', 'github.com/streadway/amqp'],
  calls: {
    'Publish PublishWithDeferredConfirm': (c) => c.count === 5 && sent(c.arg(0), c.arg(1)),
    'PublishWithContext PublishWithDeferredConfirmWithContext': (c) => sent(c.arg(1), c.arg(2)),
    Consume: (c) => c.count === 7 && consume(c.arg(0)),
    ConsumeWithContext: (c) => consume(c.arg(1)),
    QueueBind: (c) => bound(c.arg(0), c.arg(2), c.arg(1)),
    ExchangeBind: (c) => chained(c.arg(0), c.arg(2), c.arg(1)),
    ExchangeDeclare: (c) => declared(c.arg(0), c.arg(1)),
  },
};

/** The Java and .NET clients, and Rust's lapin, take the same arguments. */
export const rabbitClient: QueueLibrary = {
  broker,
  receiver,
  packages: ['com.rabbitmq', 'RabbitMQ.Client', 'lapin'],
  calls: {
    'basicPublish BasicPublish BasicPublishAsync basic_publish': (c) =>
      sent(c.arg(0, 'exchange'), c.arg(1, 'routingKey')),
    basicConsume: (c) => consume(c.arg(0), c.callback()),
    'BasicConsume BasicConsumeAsync': (c) => consume(c.arg(0, 'queue'), c.event('Received', 'ReceivedAsync')),
    'basic_consume basicGet BasicGet BasicGetAsync': (c) => consume(c.arg(0, 'queue')),
    'queueBind QueueBind QueueBindAsync queue_bind': (c) =>
      bound(c.arg(0, 'queue'), c.arg(1, 'exchange'), c.arg(2, 'routingKey')),
    'exchangeBind ExchangeBind ExchangeBindAsync': (c) =>
      chained(c.arg(0, 'destination'), c.arg(1, 'source'), c.arg(2, 'routingKey')),
    'exchangeDeclare ExchangeDeclare ExchangeDeclareAsync exchange_declare': (c) =>
      declared(c.arg(0, 'exchange'), c.arg(1, 'type')),
  },
};
