// Nest's microservices: a client emits or sends a pattern, and a controller's method is marked with it.

import { compareText } from '../../../../src/common/collections.ts';
import { asText, concat, each, text, type Val } from '../../../flow/values.ts';
import type { Reader } from '../../reading/reader.ts';
import type { Call } from '../model/call.ts';
import { consume, publish, type QueueLibrary } from '../model/library.ts';

const TRANSPORTS = ['KAFKA', 'NATS', 'MQTT', 'REDIS'];

/** A pattern that is an object is compared by its entries, in any order. */
const patternOf = ({ reader: { flow } }: Call, value: Val): Val =>
  each(value, (item) => {
    if (item.kind !== 'object') return [item];
    const names = item.entries.flatMap(({ name }) => name ?? []).sort(compareText);
    return concat(
      ...names.flatMap((name, i) => [text(`${i ? ',' : ''}${name}=`), flow.members.of([item], name).map(asText)]),
    );
  });

/** The broker under Nest, where the tree names only one. Other clients of that broker see a pattern as a topic. */
function transportIn({ units }: Reader): string | undefined {
  const refs = units.flatMap(({ facts }) =>
    facts.terms.flatMap((term) => {
      const of = term[0] === 'member' ? facts.terms[term[1]] : undefined;
      return term[0] === 'member' && of?.[0] === 'name' && of[2] === 'Transport' ? term[2] : [];
    }),
  );
  const [sole, other] = new Set(refs.filter((name) => name !== 'GRPC'));
  return other || !TRANSPORTS.includes(sole ?? '') ? undefined : sole;
}

const transportOf = ({ reader }: Call): string | undefined => reader.once(transportIn);

export const nestMicroservices: QueueLibrary = {
  broker: 'NEST',
  receiver: /^Client(Proxy|Kafka|KafkaProxy|RMQ|Nats|Redis)$/,
  packages: ['@nestjs/microservices'],
  calls: {
    emit: (c) => publish(patternOf(c, c.arg(0)), { over: transportOf(c) }),
    send: (c) => publish(patternOf(c, c.arg(0)), { client: c.receiverWords.split(' ')[0] }),
  },
  annotations: {
    'EventPattern MessagePattern': (a, on) => consume(patternOf(a, a.arg(0)), on, { over: transportOf(a) }),
  },
};
