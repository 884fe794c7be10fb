// Azure Service Bus. A sender and a receiver are each made for one queue or topic, which a subscription also names.
import { variableNamed } from '../../../flow/defaults.ts';
import { isAbsent, text } from '../../../flow/values.ts';
import { declaredAt } from '../../reading/reader.ts';
import { writtenField } from '../model/fields.ts';
import { consume, publish, type QueueLibrary } from '../model/library.ts';

const SENDERS =
  'createSender CreateSender get_queue_sender get_topic_sender NewSender queueName topicName QueueClient TopicClient';

export const serviceBus: QueueLibrary = {
  broker: 'SERVICEBUS',
  receiver: /ServiceBus/i,
  packages: [
    ...['@azure/service-bus', 'azure.servicebus', 'Azure.Messaging.ServiceBus', 'com.azure.messaging.servicebus'],
    'github.com/Azure/azure-sdk-for-go/sdk/messaging/azservicebus',
  ],
  calls: {
    'sendMessage sendMessages send_messages SendMessage SendMessageBatch SendMessageAsync SendMessagesAsync ScheduleMessageAsync':
      (c) => publish(c.madeWith(SENDERS, 'queue_name', 'topic_name')),
    createReceiver: (c) => consume(c.arg(0), writtenField(c.beside('subscribe')?.arg(0) ?? [], 'processMessage')),
    'CreateProcessor CreateSessionProcessor': (c) =>
      consume(c.arg(0, 'queueName', 'topicName'), c.event('ProcessMessageAsync')),
    'CreateReceiver get_queue_receiver get_subscription_receiver NewReceiverForQueue NewReceiverForSubscription': (c) =>
      consume(c.arg(0, 'queue_name', 'topic_name')),
    'processor receiver'(c) {
      const name = c.option('queueName', 'topicName');
      return !isAbsent(name) && consume(name, c.beside('processMessage')?.written(0));
    },
  },
};

/** Azure Functions mark the parameter that takes the message. A name between `%` signs is that of a setting. */
export const serviceBusTrigger: QueueLibrary = {
  broker: 'SERVICEBUS',
  packages: ['Microsoft.Azure.Functions', 'Microsoft.Azure.WebJobs', 'com.microsoft.azure.functions'],
  annotations: {
    'ServiceBusTriggerAttribute ServiceBusQueueTrigger ServiceBusTopicTrigger'(a, { parent }) {
      const names = a.arg(0, 'queueName', 'topicName').flatMap((item) => {
        const setting = item.kind === 'text' ? /^%(.+)%$/.exec(item.text)?.[1] : undefined;
        return setting ? variableNamed(text(setting)) : item;
      });
      return parent && { ...consume(names, parent), at: declaredAt(parent) };
    },
  },
};
