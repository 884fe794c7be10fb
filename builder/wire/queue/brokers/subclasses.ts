// Services often share a package of their own with base classes for their bus. Its code is out of sight, but each
// subclass states its subject, and the package tells one such bus from another:
//
//     class PaidPublisher extends Publisher { subject = Subjects.Paid; }      new PaidPublisher(client).publish(data)
import { methodCallAt } from '../../../flow/program.ts';
import { asText, isAbsent, type Val } from '../../../flow/values.ts';
import { optionsOf, type Sym } from '../../../link/api.ts';
import { isFrom } from '../../reading/protocol.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { consume, publish, type QueueLibrary } from '../model/library.ts';

const BASE = /^((?:@[^/]+\/)?[^./]+).*?(?:(Publisher|Producer)|Listener|Consumer|Subscriber)$/;
const SUBJECT = /^(subject|topic|routingKey)$/;

interface Subclass {
  space: string;
  publishes: boolean;
  subject: Val;
}

function subclassOf({ flow, base }: Reader, type: Sym, known: readonly string[]): Subclass | undefined {
  const field = type.members.find(({ decl }) => decl.kind === 'variable' && SUBJECT.test(decl.name));
  const outside = field && flow.linker.types.ancestry(type).find((each) => each.kind === 'external');
  const [, space, publishes] = BASE.exec(outside?.kind === 'external' ? outside.key : '') ?? [];
  if (!field || !space || isFrom(space, known)) return undefined;
  flow.begin(base);
  const subject = flow.variables.read(field, base.root).map(asText);
  return isAbsent(subject) ? undefined : { space, publishes: publishes !== undefined, subject };
}

export function sharedBases(clients: readonly QueueLibrary[]): QueueLibrary {
  const packages = clients.flatMap((client) => client.packages);
  return {
    broker: 'BUS',
    packages,
    *scan(reader) {
      const { linker, program } = reader.flow;
      const publishers = new Map<Sym, Subclass>();
      for (const type of reader.declarations(({ kind, bases }) => kind === 'type' && bases?.length)) {
        const found = subclassOf(reader, type, packages);
        const handler = type.members.find(({ decl }) => /^(on|handle|process|consume)/.test(decl.name)) ?? type;
        if (found?.publishes) publishers.set(type, found);
        else if (found) yield { ...consume(found.subject, handler, { space: found.space }), at: declaredAt(handler) };
      }
      for (const at of publishers.size ? program.calls((name = '') => /^(publish|produce|send)/.test(name)) : []) {
        for (const type of optionsOf(linker.evaluate(at.unit, methodCallAt(at.unit, at.id)?.receiver ?? -1))) {
          const found = type.kind === 'instance' ? publishers.get(type.symbol) : undefined;
          if (found) yield { ...publish(found.subject, { space: found.space }), at };
        }
      }
    },
  };
}
