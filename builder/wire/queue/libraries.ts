import { goAmqp, rabbitAmqpJs, rhea } from './brokers/amqp-links.ts';
import { aws, springAws, sqsConsumer } from './brokers/aws.ts';
import { serviceBus, serviceBusTrigger } from './brokers/azure.ts';
import { bull } from './brokers/bull.ts';
import { homeMadeBus, NET_BUSES, provenBus } from './brokers/buses.ts';
import { celery } from './brokers/celery.ts';
import { dapr } from './brokers/dapr.ts';
import { eventBridge } from './brokers/event-bridge.ts';
import { pubSubClient, pubSubGo, pubSubJs, pubSubPython } from './brokers/google.ts';
import { jms } from './brokers/jms.ts';
import {
  confluentGo,
  confluentNet,
  franzGo,
  kafkaGo,
  kafkaJs,
  kafkaJvm,
  kafkaPython,
  rdKafka,
  sarama,
} from './brokers/kafka.ts';
import { mqtt, natsClient, natsGo, natsJs, natsPython } from './brokers/nats.ts';
import { nestMicroservices } from './brokers/nest.ts';
import { phpAmqp, phpKafka, phpRedis } from './brokers/php.ts';
import { aioPika, amqpGo, amqplib, nestRabbit, pika, rabbitClient } from './brokers/rabbitmq.ts';
import { redis, springRedis } from './brokers/redis.ts';
import { bunny, rubyAws, rubyKafka, rubyRedis } from './brokers/ruby.ts';
import { activeJob, sidekiq } from './brokers/ruby-jobs.ts';
import { springAmqp } from './brokers/spring-amqp.ts';
import { microProfile, springStream } from './brokers/spring-stream.ts';
import { sharedBases } from './brokers/subclasses.ts';
import type { QueueLibrary } from './model/library.ts';
import { declarationOf, WRAPPERS } from './model/names.ts';

const EVERYWHERE = [aws, eventBridge, redis, mqtt, dapr, serviceBus, serviceBusTrigger];
const NET_CLIENTS = [confluentNet, rabbitClient, natsClient, pubSubClient, ...EVERYWHERE];

const listed = (...libraries: QueueLibrary[]): QueueLibrary[] =>
  libraries.map((library) => ({ method: declarationOf, functions: WRAPPERS, ...library }));

const withBus = (...clients: QueueLibrary[]): QueueLibrary[] => listed(...clients, provenBus(clients));

const JVM = withBus(
  kafkaJvm,
  rabbitClient,
  springAmqp,
  natsClient,
  pubSubClient,
  springAws,
  springRedis,
  jms,
  springStream,
  microProfile,
  ...EVERYWHERE,
);

export const LIBRARIES = new Map<string, readonly QueueLibrary[]>([
  [
    'typescript',
    listed(
      sharedBases([kafkaJs, amqplib, natsJs]),
      kafkaJs,
      amqplib,
      nestRabbit,
      rabbitAmqpJs,
      rhea,
      natsJs,
      sqsConsumer,
      pubSubJs,
      bull,
      nestMicroservices,
      ...EVERYWHERE,
    ),
  ],
  ['python', withBus(kafkaPython, pika, aioPika, natsPython, pubSubPython, celery, ...EVERYWHERE)],
  ['go', withBus(sarama, kafkaGo, confluentGo, franzGo, amqpGo, goAmqp, natsGo, pubSubGo, ...EVERYWHERE)],
  ['php', listed(phpAmqp, phpKafka, phpRedis)],
  ['ruby', listed(sidekiq, activeJob, bunny, rubyKafka, rubyAws, rubyRedis)],
  ['java', JVM],
  ['kotlin', JVM],
  ['csharp', listed(...NET_CLIENTS, ...NET_BUSES, homeMadeBus(NET_CLIENTS))],
  ['rust', listed(rdKafka, rabbitClient, natsClient, ...EVERYWHERE)],
]);
