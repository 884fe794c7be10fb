// The clients of AMQP 1.0, which open a link to one address. RabbitMQ spells an address `/queues/mail` or
// `/exchanges/orders/placed`, and a bare name is taken for a queue.
import { EMPTY, isAbsent, only, slice, type Val } from '../../../flow/values.ts';
import type { Call } from '../model/call.ts';
import { writtenField } from '../model/fields.ts';
import { consume, type End, publish, type QueueLibrary } from '../model/library.ts';
import { sent } from './rabbitmq.ts';

const broker = 'RABBITMQ';
const QUEUE = /^\/(amq\/)?queues?\//;
const EXCHANGE = /^(\/exchanges?\/)[^/]*/;

const queueAt = (address: Val): Val =>
  address.map((item) => (item.kind === 'text' ? slice(item, QUEUE.exec(item.text)?.[0].length ?? 0) : item));

const sentTo = (address: Val): End[] =>
  address.map((item) => {
    const [whole, front] = (item.kind === 'text' && EXCHANGE.exec(item.text)) || [];
    if (item.kind !== 'text' || !whole || !front) return publish(queueAt([item]));
    const key = item.text.length > whole.length ? [slice(item, whole.length + 1)] : EMPTY;
    return sent([slice(item, front.length, whole.length)], key);
  });

/** A link is often kept in a variable that a callback sets, so the only one that its file opens counts too. */
const opened = (c: Call, names: string): Call | undefined => c.made(names) ?? c.beside(names);

/** rhea takes an address, or options with one. */
function addressIn(c: Call, end: string): Val {
  const inner = (value: Val, name: string): Val => (only('object', value).length ? c.field(value, name) : value);
  return inner(inner(c.arg(0), end), 'address');
}

export const rhea: QueueLibrary = {
  broker,
  receiver: /sender$/i,
  packages: ['rhea', 'rhea-promise'],
  calls: {
    send(c) {
      const link = opened(c, 'open_sender createSender createAwaitableSender');
      return link && sentTo(addressIn(link, 'target'));
    },
    'open_receiver createReceiver': (c) => consume(queueAt(addressIn(c, 'source')), c.listener('message')),
  },
};

export const rabbitAmqpJs: QueueLibrary = {
  broker,
  packages: ['rabbitmq-amqp-js-client'],
  calls: {
    publish(c) {
      const link = opened(c, 'createPublisher');
      if (!link) return undefined;
      const [queue, exchange] = [link.option('queue'), link.option('exchange')];
      if (isAbsent(exchange)) return publish(c.field(queue, 'name'));
      return sent(c.field(exchange, 'name'), c.field(exchange, 'routingKey'));
    },
    createConsumer: (c) => consume(c.field(c.option('queue'), 'name'), writtenField(c.arg(0), 'messageHandler')),
  },
};

export const goAmqp: QueueLibrary = {
  broker,
  packages: ['github.com/Azure/go-amqp'],
  calls: {
    Send(c) {
      const link = opened(c, 'NewSender');
      return link && sentTo(link.arg(1));
    },
    NewReceiver: (c) => c.count === 3 && consume(queueAt(c.arg(1))),
  },
};
