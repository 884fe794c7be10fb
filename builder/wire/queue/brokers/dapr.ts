// Dapr's pub/sub. A topic belongs to a component, whose name must agree too.
import { Invocation } from '../../../flow/invocation.ts';
import { only, UNKNOWN } from '../../../flow/values.ts';
import type { Reader } from '../../reading/reader.ts';
import { consume, type End, publish, type QueueLibrary } from '../model/library.ts';
import { element } from './spring.ts';

/** `[Topic]` on a lambda, as a minimal API has it. No declaration lists such an attribute. */
function* onLambdas({ flow, base, units }: Reader): Iterable<End> {
  for (const unit of units) {
    const { sites, terms, decls } = unit.facts;
    for (const [kind, name, owner, line, , written] of sites) {
      if (kind !== 'ANNOTATED_BY' || !/(^|\.)Topic$/.test(written)) continue;
      const id = terms.findIndex(
        (term, at) =>
          term[0] === 'call' && term[1] === name && !decls.some(({ decorators }) => decorators?.includes(at)),
      );
      // Attributes of one name share a term, so several in a scope cannot be told apart.
      const isSole = sites.filter(([each, term]) => each === kind && term === name).length === 1;
      if (id < 0) continue;
      flow.begin(base);
      const call = new Invocation(flow, base.root, unit, id);
      yield {
        ...consume(isSole ? call.arg(1) : UNKNOWN, undefined, { space: call.arg(0) }),
        at: { owner: unit.symbol(owner), line },
      };
    }
  }
}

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
  scan: onLambdas,
  annotations: {
    'Topic TopicAttribute': (a, on) =>
      only('none', a.arg(undefined, 'name')).length
        ? consume(a.arg(1), on, { space: a.arg(0) })
        : consume(element(a, undefined, 'name'), on, { space: element(a, undefined, 'pubsubName') }),
  },
};
