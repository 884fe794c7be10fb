// Amazon's EventBridge. An event is known as `source/detail type`, on its bus. SAM and serverless.yml state the rules.
import { concat, isAbsent, text, type Val } from '../../../flow/values.ts';
import type { Call } from '../model/call.ts';
import { type End, publish, type QueueLibrary } from '../model/library.ts';

function sent(c: Call): End[] {
  const entries = c.reader.flow.flatten(c.option('Entries', 'entries'));
  return (entries.length ? entries : [{ kind: 'hole' as const }]).map((entry) => {
    const field = (name: string): Val => c.field([entry], name);
    const bus = field('EventBusName');
    return publish(concat(field('Source'), text('/'), field('DetailType')), { space: isAbsent(bus) ? 'default' : bus });
  });
}

export const eventBridge: QueueLibrary = {
  broker: 'EVENTBRIDGE',
  receiver: /event_?bridge/i,
  packages: [
    ...['aws-sdk', '@aws-sdk/client-eventbridge', 'boto3', 'aioboto3', 'Amazon.EventBridge'],
    ...['software.amazon.awssdk.services.eventbridge', 'github.com/aws/aws-sdk-go-v2/service/eventbridge'],
  ],
  calls: { 'putEvents put_events PutEvents PutEventsAsync PutEventsCommand': sent },
};
