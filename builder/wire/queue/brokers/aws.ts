// Amazon's SQS and SNS. The SDKs of all languages name their options alike, so one table reads them all.
import { isAbsent, literals, only, type Val } from '../../../flow/values.ts';
import type { Call } from '../model/call.ts';
import { writtenField } from '../model/fields.ts';
import { bind, consume, type End, publish, type QueueLibrary } from '../model/library.ts';
import { element } from './spring.ts';

/** An option, or else the first argument of the short forms, or the resource that the method is called on. */
function named(c: Call, option: string): Val {
  const stated = c.option(
    option,
    option.charAt(0).toLowerCase() + option.slice(1),
    option.replace(/\B([A-Z])/, '_$1').toLowerCase(),
  );
  if (!isAbsent(stated)) return stated;
  const request = c.made('SendMessageRequest ReceiveMessageRequest PublishRequest', c.arg(0));
  return request?.arg(0) ?? (c.count ? c.arg(0) : c.receiver);
}

/** A text message to a telephone goes to no topic. */
function toTopic(c: Call): End | false {
  const isText = c.option('PhoneNumber', 'phoneNumber').some((item) => item.kind !== 'none');
  return !(isText && isAbsent(c.option('TopicArn'))) && { ...publish(named(c, 'TopicArn')), broker: 'SNS' };
}

function subscribed(c: Call): End | false {
  const isShort = c.count === 3 && only('text', c.arg(1)).length > 0;
  const [protocol, to] = isShort
    ? [c.arg(1), c.arg(2)]
    : [c.option('Protocol', 'protocol'), c.option('Endpoint', 'endpoint')];
  return (
    literals(protocol).includes('sqs') && { ...bind(named(c, 'TopicArn'), { to, toBroker: 'SQS' }), broker: 'SNS' }
  );
}

export const aws: QueueLibrary = {
  broker: 'SQS',
  receiver: /sqs|sns|SimpleNotification/i,
  packages: [
    ...[
      'aws-sdk',
      '@aws-sdk/client-sqs',
      '@aws-sdk/client-sns',
      'boto3',
      'aioboto3',
      'aiobotocore',
      'botocore',
      'aws_sdk_sqs',
      'aws_sdk_sns',
    ],
    ...['sqs', 'sns'].flatMap((service) => [
      `github.com/aws/aws-sdk-go/service/${service}`,
      `github.com/aws/aws-sdk-go-v2/service/${service}`,
      `software.amazon.awssdk.services.${service}`,
      `com.amazonaws.services.${service}`,
      `aws.sdk.kotlin.services.${service}`,
    ]),
    ...['Amazon.SQS', 'Amazon.SimpleNotificationService'],
  ],
  calls: {
    'sendMessage sendMessageBatch send_message send_messages send_message_batch SendMessage SendMessageBatch SendMessageWithContext SendMessageBatchWithContext SendMessageAsync SendMessageBatchAsync SendMessageCommand SendMessageBatchCommand':
      (c) => publish(named(c, 'QueueUrl')),
    'receiveMessage receive_message receive_messages ReceiveMessage ReceiveMessageWithContext ReceiveMessageAsync ReceiveMessageCommand':
      (c) => consume(named(c, 'QueueUrl')),
    'publish publishBatch publish_batch Publish PublishBatch PublishWithContext PublishAsync PublishBatchAsync PublishCommand PublishBatchCommand':
      toTopic,
    'subscribe Subscribe SubscribeAsync SubscribeCommand': subscribed,
  },
};

export const sqsConsumer: QueueLibrary = {
  broker: 'SQS',
  packages: ['sqs-consumer'],
  calls: {
    'create Consumer': (c) =>
      consume(c.option('queueUrl'), writtenField(c.arg(0), 'handleMessage', 'handleMessageBatch')),
  },
};

export const springAws: QueueLibrary = {
  broker: 'SQS',
  receiver: /^(sqs|sns|queueMessaging|notificationMessaging)Template$/i,
  packages: ['io.awspring.cloud', 'org.springframework.cloud.aws.messaging'],
  calls: {
    'send sendAsync sendMany convertAndSend sendNotification': (c) => ({
      ...publish(c.count > 1 ? c.arg(0) : c.option('queue')),
      broker: /sns|notification/i.test(c.receiverWords) ? 'SNS' : 'SQS',
    }),
  },
  annotations: { SqsListener: (a, on) => consume(element(a, 0, 'value', 'queueNames'), on) },
};
