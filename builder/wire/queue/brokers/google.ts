// Google's Pub/Sub. A consumer names a subscription, which is bound to its topic where it is created.
import { isAbsent, only, type Val } from '../../../flow/values.ts';
import type { Call } from '../model/call.ts';
import { bind, consume, type End, publish, type QueueLibrary } from '../model/library.ts';

const SUBSCRIPTION = { space: 'subscription' };
const subscribed = (topic: Val, to: Val): End => bind(topic, { to, toSpace: 'subscription' });
const requested = (c: Call, position: number, name: string): Val => {
  const inRequest = c.field(only('object', c.arg(0, 'request')), name);
  return isAbsent(inRequest) ? c.arg(position, name) : inRequest;
};
const common = { broker: 'PUBSUB', space: 'topic' } as const;

export const pubSubJs: QueueLibrary = {
  ...common,
  packages: ['@google-cloud/pubsub'],
  calls: {
    'publish publishMessage publishJSON': (c) => publish(c.receiver),
    on(c) {
      if (!only('text', c.arg(0)).some(({ text }) => text === 'message')) return undefined;
      const name = c.made('subscription createSubscription')?.arg(0) ?? c.receiver;
      const topic = c.made('topic');
      return [consume(name, c.written(1), SUBSCRIPTION), ...(topic ? [subscribed(topic.arg(0), name)] : [])];
    },
    createSubscription: (c) =>
      c.made('topic createTopic') ? subscribed(c.receiver, c.arg(0)) : subscribed(c.arg(0), c.arg(1)),
  },
};

export const pubSubPython: QueueLibrary = {
  ...common,
  receiver: /^_?(publisher|subscriber)(_client)?$/,
  packages: ['google.cloud.pubsub_v1', 'google.cloud.pubsub', 'google.pubsub_v1'],
  calls: {
    publish: (c) => publish(c.arg(0, 'topic')),
    'subscribe pull': (c) => consume(requested(c, 0, 'subscription'), c.written(1, 'callback'), SUBSCRIPTION),
    create_subscription: (c) => subscribed(requested(c, 1, 'topic'), requested(c, 0, 'name')),
  },
};

const made = (c: Call): Val =>
  c.made('CreateTopic CreateSubscription')?.arg(1) ?? c.made('Publisher Subscriber')?.arg(0) ?? c.receiver;

export const pubSubGo: QueueLibrary = {
  ...common,
  packages: ['cloud.google.com/go/pubsub'],
  calls: {
    Publish: (c) => publish(made(c)),
    Receive: (c) => consume(made(c), c.written(1), SUBSCRIPTION),
    // From version 2 it takes one request, which also has the name.
    CreateSubscription: (c) => subscribed(c.option('Topic'), c.count > 2 ? c.arg(1) : c.option('Name')),
  },
};

/** The clients for the JVM and .NET, and Spring's template. */
export const pubSubClient: QueueLibrary = {
  ...common,
  receiver: /^PubSub(Template|Operations)$/i,
  packages: ['com.google.cloud.pubsub', 'com.google.pubsub', 'com.google.cloud.spring.pubsub', 'Google.Cloud.PubSub'],
  calls: {
    'publish PublishAsync': (c) =>
      publish(c.count > 1 && c.name === 'publish' ? c.arg(0) : c.madeWith('newBuilder CreateAsync Create')),
    newBuilder: (c) => /^Subscriber$/.test(c.receiverWords) && consume(c.arg(0), c.written(1), SUBSCRIPTION),
    subscribe: (c) => consume(c.arg(0), c.written(1), SUBSCRIPTION),
    PubSubInboundChannelAdapter: (c) => consume(c.arg(1), undefined, SUBSCRIPTION),
    StartAsync: (c) => consume(c.madeWith('CreateAsync Create'), c.written(0), SUBSCRIPTION),
    'createSubscription CreateSubscription CreateSubscriptionAsync': (c) =>
      c.count > 1 && subscribed(c.arg(1), c.arg(0)),
  },
};
