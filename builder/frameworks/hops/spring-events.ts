// Spring's events: `publishEvent` runs each `@EventListener` and `ApplicationListener` of the event's class or a base of it.
import { NONE } from '../../facts/facts.ts';
import { type Expr, isAbsent } from '../../flow/values.ts';
import { optionsOf, type Value } from '../../link/api.ts';
import { argumentsOf } from '../../wire/reading/messages.ts';
import type { Reader } from '../../wire/reading/reader.ts';
import { outsideBases, receiverTerm } from './calls.ts';
import type { HopFramework } from './hop.ts';
import { callsOn, type Handler, messageHops } from './messages.ts';

const PACKAGES = ['org.springframework'];
const LISTENER = /^(?:Transactional)?EventListener$|^ApplicationModuleListener$/;
const PUBLISHES = ['publishEvent', 'registerEvent'];
const PUBLISHER = /^org\.springframework\..*(?:ApplicationEventPublisher|ApplicationContext|AbstractAggregateRoot)$/;

/** The classes that an annotation lists, each written as `Baked.class` or `Baked::class`. */
function classesIn(reader: Reader, { unit, id, env }: Expr): Value[] {
  const term = unit.facts.terms[id];
  if (term?.[0] === 'list') return term[1].flatMap((item) => classesIn(reader, { unit, id: item, env }));
  return argumentsOf(reader.flow.linker.evaluate(unit, id)).slice(0, 1);
}

function* handlersOf(reader: Reader): Iterable<Handler> {
  const { linker } = reader.flow;
  for (const handler of reader.annotated()) {
    const { call } = reader.annotations(handler, PACKAGES).find(({ name }) => LISTENER.test(name)) ?? {};
    if (!call || handler.decl.kind !== 'function') continue;
    const fit = isAbsent(call.arg(undefined, 'condition')) ? 'yes' : 'likely';
    const listed = call.written(0, 'value') ?? call.written(undefined, 'classes');
    const declared = optionsOf(linker.evaluate(handler.unit, handler.params[0]?.decl.type ?? NONE));
    for (const takes of listed ? classesIn(reader, listed) : declared) yield { handler, takes, fit };
  }
  for (const unit of linker.inTurn(reader.units)) {
    for (const [id, { kind, name, abstract }] of unit.facts.decls.entries()) {
      if (kind !== 'function' || name !== 'onApplicationEvent' || abstract) continue;
      const handler = unit.symbol(id);
      const owner = linker.types.ownerOf(handler);
      const bases = owner ? outsideBases(reader, owner) : [];
      if (!bases.some((base) => /^org\.springframework\..*ApplicationListener$/.test(base))) continue;
      // These two choose their events in code.
      const fit = bases.some((base) => /\.(?:Smart|Generic)ApplicationListener$/.test(base)) ? 'maybe' : 'yes';
      yield { handler, takes: linker.evaluate(unit, handler.params[0]?.decl.type ?? NONE), fit };
    }
  }
}

export const springEvents: HopFramework = {
  name: 'spring-events',
  languages: ['java', 'kotlin'],
  packages: PACKAGES,
  doubt: 'the class of the event is not stated',
  find(reader) {
    const { program, linker } = reader.flow;
    const calls = program.calls((name = '') => PUBLISHES.includes(name));
    const handlers = calls.length ? [...handlersOf(reader)] : [];
    const unknown = calls.filter(
      (at) => receiverTerm(at) !== NONE && linker.evaluate(at.unit, receiverTerm(at)).kind === 'unknown',
    );
    const doubted = handlers.map((handler): Handler => ({ ...handler, fit: 'maybe' }));
    return [
      ...messageHops(reader, 'NOTIFIES', callsOn(reader, PUBLISHER, PUBLISHES), handlers, 'yes'),
      ...messageHops(
        reader,
        'NOTIFIES',
        unknown.filter((at) => !program.isTest(at.owner)),
        doubted,
        'yes',
      ),
    ];
  },
};
