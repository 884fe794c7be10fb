// How the ends of a queue are stored. An endpoint's `method` names the broker, its `path` the topic, queue, task or
// message type, and its `via` holds the rest. A publish has the side `requests`, and a consumer `serves`.
import type { Endpoint } from './endpoint.ts';

/** `STREAM` is Spring Cloud Stream, `NEST` is Nest's microservices, and `BUS` any bus that is keyed by a message's type. */
export type Broker =
  | 'KAFKA'
  | 'RABBITMQ'
  | 'NATS'
  | 'MQTT'
  | 'SQS'
  | 'SNS'
  | 'EVENTBRIDGE'
  | 'PUBSUB'
  | 'SERVICEBUS'
  | 'REDIS'
  | 'CELERY'
  | 'BULL'
  | 'SIDEKIQ'
  | 'ACTIVEJOB'
  | 'JMS'
  | 'STREAM'
  | 'NEST'
  | 'DAPR'
  | 'BUS';

export type QueueVia = {
  /** Keeps one broker's names apart, as Redis does channels and lists. It must agree where both ends state it. */
  space?: string;
  /** The namespace of a message's type, where the bus counts it. It must agree where both ends state it. */
  namespace?: string;
  /** The name of a Bull job. A processor without one takes every job that no other claims. */
  job?: string;
  /** The file of the publisher's own repository that runs the job. Another's job of the same name is not reached. */
  home?: string;
  /** The RabbitMQ exchange that is published to, bound or declared, with the routing or binding key. */
  exchange?: string;
  key?: string;
  /** The exchange's type, such as `topic`. */
  type?: string;
  /** Set where a consumer's name is a pattern, in a broker whose names may also be plain. */
  pattern?: 'regex' | 'glob';
  /** The broker that a framework such as Spring Cloud Stream runs on. */
  over?: string;
  /** A request that one service answers has the name of the client that sends it. */
  client?: string;
  /** The full name of a queue whose path is `UNNAMED`. */
  unnamed?: string;
  /** Set on a binding, which passes messages on: to this queue, of another broker or space if those are set. */
  to?: string;
  toBroker?: string;
  toSpace?: string;
};

/** A binding that a manifest declares. No node holds it, so it is stored with the plane's services. */
export type Subscription = { broker: string; topic: string; via: Record<string, string>; file: string; line: number };

/** Begins the name of a queue that the broker names. The calls that declare it follow, innermost first, each after a space. */
export const UNNAMED = '(unnamed)';

/** A binding, or the declaration of an exchange, is stored with the side `serves` but handles nothing. */
export const isBinding = ({ protocol, via }: Endpoint): boolean => protocol === 'queue' && via?.to !== undefined;
