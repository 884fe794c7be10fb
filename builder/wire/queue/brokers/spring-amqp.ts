// Spring AMQP: templates, listeners, and the beans and annotations that declare bindings.
import { ABSENT, EMPTY, isAbsent, only, text, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { beansFor } from '../model/beans.ts';
import { Call, unnamed } from '../model/call.ts';
import { consume, type End, type QueueLibrary } from '../model/library.ts';
import { bound, sent } from './rabbitmq.ts';
import { adapted, element, listeners } from './spring.ts';

/** What the template sends to where a call does not say: its bean's setting, or else Spring Boot's property. */
function byDefault(c: Call, setter: string, property: string): Val {
  const set = c.beside(setter)?.arg(0);
  if (set) return set;
  const configured = c.reader.setting(c.call.unit, `spring.rabbitmq.template.${property}`);
  const isSet = configured.some((item) => item.kind === 'text' || (item.kind === 'hole' && item.variable?.fallback));
  return isSet ? configured : ABSENT;
}

function sentBy(c: Call): End {
  // A post-processor, correlation data or a reply's type may follow the message.
  const isExtra = (at: number): boolean =>
    c
      .arg(at)
      .some(
        (item) =>
          item.kind === 'function' ||
          (item.kind === 'chain' && /Correlation|PostProcessor|TypeReference/.test(item.origin)),
      );
  let names = c.count - 1;
  while (names > 0 && (names > 2 || isExtra(names))) names--;
  const exchange = names === 2 ? c.arg(0) : byDefault(c, 'setExchange', 'exchange');
  return sent(exchange, names ? c.arg(names - 1) : byDefault(c, 'setRoutingKey', 'routing-key'));
}

/** `BindingBuilder.bind(queue).to(exchange).with(key)`, where a fanout exchange needs no key. */
function built(c: Call): End | undefined {
  const steps = c.reader.after(c.call);
  const exchange = steps.find(({ name }) => name === 'to')?.call.arg(0);
  if (!exchange) return undefined;
  const chains = only('chain', exchange).flatMap((chain) => [chain, ...only('chain', beansFor(c.reader, chain))]);
  const types = chains.flatMap(({ steps }) =>
    steps.flatMap(({ name }) => /^(topic|direct|fanout|headers)Exchange$/i.exec(name)?.[1] ?? []),
  );
  const key = steps.find(({ name }) => name === 'with')?.call.arg(0);
  const isByName = steps.some(({ name }) => name === 'withQueueName');
  const type = types[0] ?? (steps.length === 1 ? 'fanout' : undefined);
  const end = bound(c.arg(0), exchange, key ?? (isByName ? c.arg(0) : EMPTY), type ? text(type) : undefined);
  const toExchange = only('chain', c.arg(0)).some(({ origin }) => origin.endsWith('Exchange'));
  return toExchange ? { ...end, via: { ...end.via, toSpace: 'exchange' } } : end;
}

/** The annotations that are written as an element of another. */
const nested = (a: Call, ...names: string[]): Call[] =>
  only('chain', a.reader.flow.flatten(a.arg(undefined, ...names))).flatMap(({ steps: [step] }) =>
    step?.call ? new Call(a.reader, step.name, step.call) : [],
  );

function listener(a: Call, on: Sym): End[] {
  const nameOf = (queue: Call | undefined): Val => {
    const name = queue ? element(queue, 0, 'value', 'name') : ABSENT;
    return isAbsent(name) ? unnamed(a.call) : name;
  };
  const bindings = nested(a, 'bindings').map((binding) => {
    const [queue, [exchange]] = [nameOf(nested(binding, 'value')[0]), nested(binding, 'exchange')];
    const name = exchange ? element(exchange, 0, 'value', 'name') : ABSENT;
    return { queue, end: bound(queue, name, element(binding, undefined, 'key'), exchange?.arg(undefined, 'type')) };
  });
  const queues = [
    element(a, undefined, 'queues'),
    ...nested(a, 'queuesToDeclare').map(nameOf),
    ...bindings.map(({ queue }) => queue),
  ];
  return [
    ...listeners(a.reader, on).map((method) => consume(queues.flat(), method)),
    ...bindings.map(({ end }) => end),
  ];
}

export const springAmqp: QueueLibrary = {
  broker: 'RABBITMQ',
  receiver: /rabbit|amqp|^BindingBuilder$/i,
  packages: ['org.springframework.amqp'],
  calls: {
    'send convertAndSend sendAndReceive convertSendAndReceive convertSendAndReceiveAsType': sentBy,
    'receive receiveAndConvert': (c) => c.count > 0 && consume(c.arg(0)),
    'setQueueNames addQueueNames setQueues addQueues'(c) {
      const set = c.beside('setMessageListener');
      return consume(c.args(), set && (adapted(set, set.arg(0)) ?? set.written(0)));
    },
    bind: built,
    Binding: (c) => c.count === 5 && bound(c.arg(0), c.arg(2), c.arg(3)),
  },
  annotations: { RabbitListener: listener },
};
