// Azure Service Bus. A sender and a receiver are each made for one queue or topic, which a subscription also names.
import { isAbsent } from '../../../flow/values.ts';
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
