// The queues and topics that Terraform declares, and the subscriptions that join them.
import { HOLE } from '../../../src/format/endpoint.ts';
import type { Subscription } from '../../../src/format/queue.ts';
import { hole, withoutHoles } from '../values/unknown.ts';
import { type Mapping, Scalar, textAt, type Value } from '../values/value.ts';

const DESTINATION = /^(?:aws_sqs_queue|aws_sns_topic|google_pubsub_(?:topic|subscription))$/;

/** Whether an attribute is the address of a queue or a topic, which the cloud gives it and which ends in its name. */
export const isAddress = (kind: string, attribute: string): boolean =>
  DESTINATION.test(kind) && /^(?:arn|url|id)$/.test(attribute);

export const addressOf = (name: Value | undefined): Value | undefined =>
  name instanceof Scalar
    ? new Scalar(`${hole('', 'the cloud gives it its address')}/${name.text}`, 'string', name.at)
    : undefined;

export function subscriptionOf(kind: string, body: () => Mapping): Omit<Subscription, 'file' | 'line'> | undefined {
  const stated = (key: string): string => withoutHoles(textAt(body(), key) ?? '', HOLE);
  if (kind === 'google_pubsub_subscription')
    return {
      broker: 'PUBSUB',
      topic: stated('topic'),
      via: { space: 'topic', to: stated('name'), toSpace: 'subscription' },
    };
  if (kind !== 'aws_sns_topic_subscription' || stated('protocol') !== 'sqs') return undefined;
  return { broker: 'SNS', topic: stated('topic_arn'), via: { to: stated('endpoint'), toBroker: 'SQS' } };
}
