// Rails' controllers. An action runs with its controller's filters, and a controller's test names the action that it runs:
//
//     before_action :find_plot, only: :show      # show NOTIFIES find_plot
//     get :show                                  # in PlotsControllerTest, SENDS to PlotsController#show
import { groupBy, remembered } from '../../../src/common/collections.ts';
import { NONE } from '../../facts/facts.ts';
import { type CallSite, methodCallAt } from '../../flow/program.ts';
import { HOLE_MARK } from '../../flow/values.ts';
import { classIn, classNamed, isSelf, lineageOf, methodOf, openingsIn } from '../../languages/ruby/rules/classes.ts';
import type { Linker, Sym } from '../../link/api.ts';
import { isMethod } from '../../wire/http/model/framework.ts';
import { routedActions } from '../../wire/http/servers/ruby/rack.ts';
import type { Reader } from '../../wire/reading/reader.ts';
import { type Statement, Statements } from '../../wire/reading/statements.ts';
import { stringsOf } from '../templates/written.ts';
import { type Fit, type Hop, type HopFramework, hopAt, weakest } from './hop.ts';

const FILTER = /^(?:(skip)_|prepend_|append_)?(before|after|around)_(?:action|filter)$/;

interface Filter {
  isSkip: boolean;
  kind: string;
  names: string[];
  /** Whether the macro holds for the action of this name. */
  holdsFor(action: string): Fit;
}

function filterAt(read: Statements, { name, args, options }: Statement): Filter | undefined {
  const [, skip, kind] = FILTER.exec(name) ?? [];
  if (!kind) return undefined;
  const [kept, dropped = []] = [read.list(options.get('only')), read.list(options.get('except'))];
  const holdsFor = (action: string): Fit => {
    if (dropped.includes(action) || kept?.every((each) => each !== action && each !== HOLE_MARK)) return 'no';
    if (dropped.includes(HOLE_MARK) || (kept && !kept.includes(action))) return 'maybe';
    return options.has('if') || options.has('unless') ? 'likely' : 'yes';
  };
  return { isSkip: !!skip, kind, names: args.flatMap((arg) => read.list(arg) ?? []), holdsFor };
}

/** Stating a filter again replaces it, and a skip that has a condition leaves it in doubt. */
function chainFor(filters: readonly Filter[], action: string): { name: string; kind: string; fit: Fit }[] {
  const chain = new Map<string, { name: string; kind: string; fit: Fit }>();
  for (const { isSkip, kind, names, holdsFor } of filters) {
    const fit = holdsFor(action);
    for (const name of names) {
      const known = chain.get(`${kind} ${name}`);
      if (!isSkip) chain.set(`${kind} ${name}`, { name, kind, fit });
      else if (known && fit !== 'no') known.fit = fit === 'yes' ? 'no' : weakest(known.fit, fit);
    }
  }
  return [...chain.values()].filter(({ fit }) => fit !== 'no');
}

function* filterHops(reader: Reader): Iterable<Hop> {
  const { linker } = reader.flow;
  const read = new Statements(reader);
  const openings = groupBy(openingsIn(reader.units), ({ whole }) => whole);
  const known = new Map<Sym, Filter[]>();
  const filtersOf = (type: Sym): Filter[] =>
    remembered(known, type, () =>
      (openings.get(type) ?? [])
        .flatMap((opening) => [...read.of(read.bodyOf(opening))])
        .flatMap((each) => (each.name === 'included' && each.block ? [...read.of(each.block)] : each))
        .flatMap((each) => (!each.receiver && filterAt(read, each)) || []),
    );
  for (const [controller, actions] of routedActions(reader)) {
    const filters = lineageOf(linker, controller).toReversed().flatMap(filtersOf);
    for (const from of actions) {
      // An inherited action runs this controller's filters only when it is reached through this controller.
      const own = linker.types.ownerOf(from)?.whole === controller ? 'yes' : 'likely';
      for (const { name, kind, fit } of chainFor(filters, from.decl.name)) {
        const [to, line] = [methodOf(linker, controller, name), from.decl.line ?? 1];
        if (to) yield { type: 'NOTIFIES', from, to, line, ref: `${kind}_action :${name}`, fit: weakest(fit, own) };
      }
    }
  }
}

/** The controller that a file names with `describe` or `tests`, or else the one that the test's class is named after. */
function testedAt(linker: Linker, { unit, owner }: CallSite, stated: readonly Sym[]): Sym | undefined {
  if (stated.length) return new Set(stated).size === 1 ? stated[0] : undefined;
  for (let around: Sym | undefined = owner; around; around = around.parent)
    if (around.decl.kind === 'type' && around.decl.name.endsWith('ControllerTest'))
      return classNamed(linker, linker.keys.base(around.whole).replace(/Test$/, ''), unit);
  return undefined;
}

function* testHops(reader: Reader): Iterable<Hop> {
  const { linker, program } = reader.flow;
  const firstOf = ({ unit, id }: CallSite): number => methodCallAt(unit, id)?.args[0] ?? NONE;
  const described = groupBy(
    program.calls((name) => name === 'describe' || name === 'tests'),
    ({ unit }) => unit,
  );
  for (const at of program.calls((name = '') => isMethod(name) || name === 'process')) {
    const { unit, id } = at;
    if (!program.isTest(at.owner) || !isSelf(unit, methodCallAt(unit, id)?.receiver ?? NONE)) continue;
    const stated = (described.get(unit) ?? [])
      .flatMap((each) => classIn(linker.evaluate(unit, firstOf(each)))?.whole ?? [])
      .filter(({ decl }) => decl.name.endsWith('Controller'));
    const controller = testedAt(linker, at, stated);
    for (const action of stringsOf(linker, { unit, id: firstOf(at) }).filter((name) => /^\w+$/.test(name)))
      if (controller) yield hopAt(reader, 'SENDS', at, methodOf(linker, controller, action) ?? controller, 'yes');
  }
}

export const railsControllers: HopFramework = {
  name: 'rails',
  languages: ['ruby'],
  packages: ['ActionController'],
  doubt: 'the actions of the filter are not stated',
  *find(reader) {
    yield* filterHops(reader);
    yield* testHops(reader);
  },
};
