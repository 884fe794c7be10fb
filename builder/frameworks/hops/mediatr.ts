// MediatR: `Send` runs the `IRequestHandler` of a request's class, and `Publish` each `INotificationHandler` of it.
import { identityOf } from '../../link/api.ts';
import { argumentsOf, outsideName } from '../../wire/reading/messages.ts';
import type { Reader } from '../../wire/reading/reader.ts';
import type { HopFramework } from './hop.ts';
import { callsOn, type Handler, messageHops } from './messages.ts';

const MEDIATOR = /^MediatR\.(?:ISender|IPublisher|IMediator|Mediator)\b/;

/** For each concrete class and each of these interfaces that it has, the `Handle` that it declares or inherits. */
function* handlersOf({ flow: { linker }, units }: Reader, face: RegExp): Iterable<Handler> {
  for (const unit of linker.inTurn(units)) {
    for (const [id, { kind, abstract, signature = '' }] of unit.facts.decls.entries()) {
      if (kind !== 'type' || abstract || /\babstract\b/.test(signature)) continue;
      const symbol = unit.symbol(id);
      const ancestry = linker.types.ancestry(symbol);
      const methods = ancestry
        .flatMap((each) => (each.kind === 'instance' ? [each.symbol, ...linker.types.extensionsOf(each.symbol)] : []))
        .flatMap((owner) => (owner.unit.library ? [] : owner.members))
        .filter(({ decl }) => decl.kind === 'function' && /(?:^|\.)Handle$/.test(decl.name));
      // A class may have one interface several times, which its ancestry lists once.
      for (const base of new Set([...linker.types.basesOf(symbol), ...ancestry])) {
        const [takes] = face.test(outsideName(linker, base) ?? '') ? argumentsOf(base) : [];
        if (!takes) continue;
        const fitting = methods.find(
          ({ unit, params }) => identityOf(linker.evaluate(unit, params[0]?.decl.type ?? -1)) === identityOf(takes),
        );
        const handler = fitting ?? methods[0];
        if (handler) yield { handler, takes };
      }
    }
  }
}

export const mediatR: HopFramework = {
  name: 'mediatr',
  languages: ['csharp'],
  packages: ['MediatR'],
  doubt: 'the class of the message is not stated',
  *find(reader) {
    const requests = [...handlersOf(reader, /^MediatR\.I(?:Stream)?RequestHandler\b/)];
    const notifications = [...handlersOf(reader, /^MediatR\.I?NotificationHandler\b/)];
    // Whether the handler of a base class is asked depends on the container that it is registered in.
    yield* messageHops(reader, 'SENDS', callsOn(reader, MEDIATOR, ['Send', 'CreateStream']), requests, 'maybe');
    yield* messageHops(reader, 'NOTIFIES', callsOn(reader, MEDIATOR, ['Publish']), notifications, 'likely');
  },
};
