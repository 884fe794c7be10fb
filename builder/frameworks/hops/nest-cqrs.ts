// Nest's CQRS module: a bus runs the class whose decorator names the very class of a command, a query or an event.
import type { HopType } from '../../../src/format/code/schema.ts';
import { Space } from '../../facts/facts.ts';
import { only } from '../../flow/values.ts';
import { instanceOf } from '../../link/api.ts';
import type { Reader } from '../../wire/reading/reader.ts';
import type { HopFramework } from './hop.ts';
import { callsOn, type Handler, messageHops } from './messages.ts';

const PACKAGES = ['@nestjs/cqrs'];

/** Each kind of message: its edge, the decorator and method of its handlers, and the classes and methods that send it. */
const KINDS: [type: HopType, decorator: string, method: string, bus: RegExp, senders: string[]][] = [
  ['SENDS', 'CommandHandler', 'execute', /^@nestjs\/cqrs\.CommandBus$/, ['execute']],
  ['SENDS', 'QueryHandler', 'execute', /^@nestjs\/cqrs\.QueryBus$/, ['execute']],
  ['NOTIFIES', 'EventsHandler', 'handle', /^@nestjs\/cqrs\.(?:EventBus|AggregateRoot)$/, ['publish', 'apply']],
];

function* handlersOf(reader: Reader, decorator: string, method: string): Iterable<Handler> {
  const { flow } = reader;
  for (const type of reader.annotated()) {
    const { call } = reader.annotations(type, PACKAGES).find(({ name }) => name === decorator) ?? {};
    const found = call && flow.linker.members.find(instanceOf(type), method, Space.value, type.unit);
    const handler = found?.kind === 'function' ? found.options[0]?.symbol : undefined;
    if (!call || !handler) continue;
    const classes = call.positional.flatMap((each) => only('type', flow.value(each)));
    for (const { symbol } of classes) yield { handler, takes: instanceOf(symbol) };
  }
}

export const nestCqrs: HopFramework = {
  name: 'nest-cqrs',
  languages: ['typescript'],
  packages: PACKAGES,
  doubt: 'the class of the message is not stated',
  *find(reader) {
    for (const [type, decorator, method, bus, senders] of KINDS) {
      const sends = callsOn(reader, bus, senders);
      yield* messageHops(reader, type, sends, [...handlersOf(reader, decorator, method)], 'no');
    }
  },
};
