// PHP's clients of RabbitMQ, Kafka and Redis.
import { consume, publish, type QueueLibrary } from '../model/library.ts';
import { pika, sent } from './rabbitmq.ts';
import { redis } from './redis.ts';

/** php-amqplib has pika's names, and takes the message first and the callback last. */
export const phpAmqp: QueueLibrary = {
  ...pika,
  packages: ['PhpAmqpLib'],
  calls: {
    ...pika.calls,
    basic_publish: (c) => sent(c.arg(1, 'exchange'), c.arg(2, 'routing_key')),
    basic_consume: (c) => consume(c.arg(0, 'queue'), c.written(6, 'callback')),
  },
};

export const phpKafka: QueueLibrary = {
  broker: 'KAFKA',
  packages: ['RdKafka'],
  calls: {
    'produce producev': (c) => publish(c.madeWith('newTopic')),
    consumeStart: (c) => consume(c.madeWith('newTopic')),
    subscribe: (c) => consume(c.arg(0)),
  },
};

export const phpRedis: QueueLibrary = { ...redis, packages: ['Redis', 'Predis', 'Illuminate.Support.Facades.Redis'] };
