// Dapr's pub/sub. A topic belongs to a component, whose name must agree too.
import { only } from '../../../flow/values.ts';
import { consume, publish, type QueueLibrary } from '../model/library.ts';
import { element } from './spring.ts';

export const dapr: QueueLibrary = {
  broker: 'DAPR',
  receiver: /dapr/i,
  packages: ['@dapr/dapr', 'dapr', 'github.com/dapr/go-sdk', 'io.dapr', 'Dapr'],
  calls: {
    'publish publishEvent publish_event PublishEventAsync': (c) =>
      publish(c.arg(1, 'topic_name', 'topicName'), { space: c.arg(0, 'pubsub_name', 'pubsubName') }),
    PublishEvent: (c) => publish(c.arg(2), { space: c.arg(1) }),
    subscribe(c) {
      const handler = c.written(2) ?? c.reader.decoratedBy(c.call);
      return consume(c.arg(1, 'topic'), handler, { space: c.arg(0, 'pubsub', 'pubsub_name') });
    },
    AddTopicEventHandler: (c) =>
      consume(c.field(c.arg(0), 'Topic'), c.written(1), { space: c.field(c.arg(0), 'PubsubName') }),
    WithTopic: (c) =>
      consume(
        c.arg(1),
        c.beside('MapPost', ({ call }) => c.reader.after(call).some((step) => step.call.id === c.call.id))?.written(1),
        { space: c.arg(0) },
      ),
  },
  annotations: {
    'Topic TopicAttribute': (a, on) =>
      only('none', a.arg(undefined, 'name')).length
        ? consume(a.arg(1), on, { space: a.arg(0) })
        : consume(element(a, undefined, 'name'), on, { space: element(a, undefined, 'pubsubName') }),
  },
};
