// Laravel's events and jobs, and Symfony's events and Messenger. Each picks what runs by the class of the message.
import { NONE, type TermId } from '../../facts/facts.ts';
import { type CallSite, calleeName, methodCallAt } from '../../flow/program.ts';
import { Sought } from '../../languages/php/front/vocabulary.ts';
import { classesIn, classOf, memberOf, methodOf, outsideBase } from '../../languages/php/rules/classes.ts';
import { callAt, instanceOf, type Linker, optionsOf, type Sym, type Unit } from '../../link/api.ts';
import { decoratorsOf, type Expr, itemsOf, spellingsOf, stringsOf, termOf } from '../templates/written.ts';
import { type HopFramework, hopAt } from './hop.ts';
import { callsOn, type Handler, messageHops } from './messages.ts';

const JOB = /^Illuminate\.(?:Contracts\.Queue\.ShouldQueue|Foundation\.(?:Bus\.Dispatchable|Queue\.Queueable))$/;
const DISPATCH = /^dispatch(?:If|Unless|Sync|Now|AfterResponse|_sync|_now)?$/;

const entryPoint = (linker: Linker, type: Sym | undefined): Sym | undefined =>
  methodOf(linker, type, 'handle') ?? methodOf(linker, type, '__invoke');

/** A method as the handler of each class that its first parameter is declared as. */
const byParameter = (linker: Linker, handler: Sym | undefined): Handler[] =>
  handler
    ? optionsOf(linker.evaluate(handler.unit, handler.params[0]?.decl.type ?? NONE)).flatMap((takes) =>
        classOf(takes) ? { handler, takes } : [],
      )
    : [];

/** The entries of an array whose keys are classes. */
export const pairsIn = (linker: Linker, { unit, decl }: Sym): [Sym, Expr][] =>
  spellingsOf(linker, { unit, id: decl.value ?? NONE }).flatMap((each) => {
    const [term, { terms }] = [termOf(each), each.unit.facts];
    return (term?.[0] === 'object' ? term[1] : []).flatMap((id): [Sym, Expr][] => {
      const entry = terms[id];
      const pair = entry?.[0] === 'spread' ? terms[entry[1]] : undefined;
      const [key = NONE, value = NONE] = pair?.[0] === 'op' ? pair[2] : [];
      const type = classOf(linker.evaluate(each.unit, key));
      return type ? [[type, { ...each, id: value }]] : [];
    });
  });

/** `Listener::class`, `[Listener::class, 'method']` or a closure. */
function listenerAt(linker: Linker, unit: Unit, id: TermId): Sym | undefined {
  const [term, value] = [unit.facts.terms[id], linker.evaluate(unit, id)];
  if (value.kind === 'function') return value.options[0]?.symbol;
  if (term?.[0] !== 'tuple') return entryPoint(linker, classOf(value));
  const [name = ''] = stringsOf(linker, { unit, id: term[1][1] ?? NONE });
  return methodOf(linker, classOf(linker.evaluate(unit, term[1][0] ?? NONE)), name);
}

export const laravelMessages: HopFramework = {
  name: 'laravel',
  languages: ['php'],
  packages: ['Illuminate'],
  doubt: 'the class of the event or job is not stated',
  *find(reader) {
    const { linker, program } = reader.flow;
    const classes = classesIn(reader.units);
    const isOn = ({ unit, id }: CallSite, facade: RegExp): boolean => {
      const on = linker.evaluate(unit, methodCallAt(unit, id)?.receiver ?? NONE);
      return on.kind === 'external' && facade.test(on.key);
    };
    const EVENTS = /^(?:Illuminate\.Support\.Facades\.)?Event$|^Illuminate\.(?:Contracts\.)?Events\.Dispatcher$/;
    const listeners = classes.flatMap((type): Handler[] => {
      const listed =
        outsideBase(linker, instanceOf(type), /\.EventServiceProvider$/) &&
        memberOf(linker, type, 'listen', Sought.property);
      if (listed)
        return pairsIn(linker, listed).flatMap(([event, list]) => {
          const term = termOf(list);
          const handlers = (term?.[0] === 'tuple' ? term[1] : []).flatMap(
            (id) => listenerAt(linker, list.unit, id) ?? [],
          );
          return handlers.map((handler) => ({ handler, takes: instanceOf(event) }));
        });
      // Laravel discovers these, unless the application turns that off.
      const found = type.unit.path.includes('/Listeners/')
        ? type.members.filter(({ decl }) => /^(?:handle|__invoke$)/.test(decl.name) && decl.visibility === 'public')
        : [];
      return found.flatMap((method) => byParameter(linker, method)).map((each) => ({ ...each, fit: 'likely' }));
    });
    for (const { unit, id } of program.calls((name) => name === 'listen').filter((at) => isOn(at, EVENTS))) {
      const [first = NONE, second] = methodCallAt(unit, id)?.args ?? [];
      const handler = listenerAt(linker, unit, second ?? first);
      if (second === undefined) listeners.push(...byParameter(linker, handler));
      else if (handler)
        for (const each of itemsOf(linker, { unit, id: first }).flatMap(
          (item) => classOf(linker.evaluate(item.unit, item.id)) ?? [],
        ))
          listeners.push({ handler, takes: instanceOf(each) });
    }
    // The bus runs any class that it is given, but only one of the framework's jobs has a `dispatch` of its own.
    const jobs = classes.flatMap((type): Handler[] => {
      const handler = entryPoint(linker, type);
      return handler && !listeners.some((each) => each.handler === handler)
        ? [{ handler, takes: instanceOf(type) }]
        : [];
    });
    const [events, queued]: [CallSite[], CallSite[]] = [[], []];
    for (const at of program.calls((name = '') => DISPATCH.test(name) || name === 'event' || name === 'broadcast')) {
      const [call, member] = [callAt(at.unit, at.id), methodCallAt(at.unit, at.id)];
      if (!call || linker.calls.callee(call).options.some(({ symbol }) => !symbol.unit.library)) continue;
      const on = member && linker.evaluate(at.unit, member.receiver);
      const isEvent = !calleeName(at.unit, at.id)?.startsWith('dispatch');
      if (on?.kind === 'type' && !isEvent) {
        // `Paid::dispatch(…)` makes the message itself.
        for (const [type, handlers] of [
          ['NOTIFIES', listeners],
          ['ENQUEUES', outsideBase(linker, instanceOf(on.symbol), JOB) ? jobs : []],
        ] as const)
          for (const { handler, takes, fit = 'yes' } of handlers)
            if (classOf(takes) === on.symbol) yield hopAt(reader, type, at, handler, fit);
      } else if (member ? isOn(at, EVENTS) : isEvent) events.push(at);
      else if (!isEvent && (!on || isOn(at, /\bBus\b/) || outsideBase(linker, on, /\.DispatchesJobs$/)))
        queued.push(at);
    }
    yield* messageHops(reader, 'NOTIFIES', events, listeners, 'maybe');
    yield* messageHops(reader, 'ENQUEUES', queued, jobs, 'no');
  },
};

export const symfonyMessages: HopFramework = {
  name: 'symfony',
  languages: ['php'],
  packages: ['Symfony.Component.Messenger', 'Symfony.Component.EventDispatcher', 'Symfony.Contracts.EventDispatcher'],
  doubt: 'the class of the message is not stated',
  *find(reader) {
    const { linker } = reader.flow;
    const classes = classesIn(reader.units);
    const has = (symbol: Sym, attribute: string): boolean =>
      decoratorsOf(symbol).some(({ name }) => name === attribute);
    const marked = (attribute: string, face: RegExp): Handler[] =>
      classes
        .flatMap((type) => [
          has(type, attribute) || outsideBase(linker, instanceOf(type), face)
            ? methodOf(linker, type, '__invoke')
            : undefined,
          ...type.members.filter((member) => has(member, attribute)),
        ])
        .flatMap((method) => byParameter(linker, method));
    const subscribed = classes.flatMap((type) => {
      const table = methodOf(linker, type, 'getSubscribedEvents');
      return (table ? pairsIn(linker, table) : []).flatMap(([event, names]) =>
        itemsOf(linker, names)
          .flatMap((each) => stringsOf(linker, each).flatMap((name) => methodOf(linker, type, name) ?? []))
          .map((handler) => ({ handler, takes: instanceOf(event) })),
      );
    });
    // An event that is dispatched with a name goes to that name's listeners, and not to those of its class.
    const events = callsOn(reader, /\.EventDispatcher(?:Interface)?$/, ['dispatch']).filter(
      ({ unit, id }) => callAt(unit, id)?.args.length === 1,
    );
    yield* messageHops(reader, 'NOTIFIES', events, [...subscribed, ...marked('AsEventListener', /^$/)], 'no');
    const sends = callsOn(reader, /\.MessageBus(?:Interface)?$/, ['dispatch']);
    yield* messageHops(reader, 'SENDS', sends, marked('AsMessageHandler', /\.MessageHandlerInterface$/), 'yes');
  },
};
