// Laravel's container and facades. `app(Tap::class)` is a `Tap`, `app('tap')` is what a provider binds to that key, and
// a facade's static methods are those of what its accessor names.
import { append } from '../../../src/common/collections.ts';
import { NONE } from '../../facts/facts.ts';
import { classesIn, classOf, methodOf, outsideBase } from '../../languages/php/rules/classes.ts';
import {
  type Call,
  EXTERNAL_RESULT,
  type Linker,
  mapOptions,
  NO_BINDINGS,
  unionOf,
  type Value,
} from '../../link/api.ts';
import {
  argumentOf,
  callsIn,
  type Expr,
  entriesOf,
  nameOf,
  receiverOf,
  stringsOf,
  writtenAt,
} from '../templates/written.ts';

const BINDS = /^(?:(?:bind|singleton|scoped)(?:If)?|instance|alias)$/;

export class Container {
  private bindings: Map<string, Expr[]> | undefined;

  constructor(private readonly linker: Linker) {}

  /** What a call gives, if it asks the container. */
  result(call: Call): Value | undefined {
    const written = writtenAt(call);
    const receiver = receiverOf(written);
    const asks = receiver
      ? /^make(?:With)?$/.test(written.name) && this.isOne(receiver)
      : /^(?:app|resolve)$/.test(written.name);
    const key = asks ? argumentOf(call, 0, 'abstract') : undefined;
    return key && this.made(key);
  }

  /** The object behind a facade of the tree. */
  behind(facade: Value): Value | undefined {
    if (facade.kind !== 'type' || !outsideBase(this.linker, facade, /^Illuminate\.Support\.Facades\.Facade$/))
      return undefined;
    const accessor = methodOf(this.linker, facade.symbol, 'getFacadeAccessor');
    return accessor && this.made({ unit: accessor.unit, id: accessor.decl.value ?? NONE });
  }

  private isOne(receiver: Expr): boolean {
    const isNamed = /^(?:app|container|getContainer)$/i.test(nameOf(writtenAt(receiver).callee));
    return isNamed && !classOf(this.linker.evaluate(receiver.unit, receiver.id));
  }

  private made(key: Expr): Value {
    const { linker } = this;
    const instance = ({ unit, id }: Expr): Value =>
      mapOptions(linker.evaluate(unit, id), (value) => {
        if (value.kind === 'type' || (value.kind === 'external' && !value.instance && !value.guessed))
          return linker.instantiate(value);
        const [factory] = value.kind === 'function' ? value.options : [];
        return factory
          ? linker.calls.returnOf({ ...factory, bindings: NO_BINDINGS })
          : classOf(value)
            ? value
            : EXTERNAL_RESULT;
      });
    const bound = stringsOf(linker, key).flatMap((name) => this.bound().get(name) ?? []);
    return bound.length ? unionOf(bound.map(instance)) : instance(key);
  }

  /** What production code binds to each key that is a string. Only the terms are read, so no value waits on this. */
  private bound(): Map<string, Expr[]> {
    if (this.bindings) return this.bindings;
    const found = new Map<string, Expr[]>();
    const units = this.linker.units.filter(
      ({ path, library, semantics }) => !library && /Provider|bootstrap/.test(path) && !semantics.isTest(path),
    );
    for (const { name, call } of units.flatMap(callsIn)) {
      const [first, second] = BINDS.test(name) ? [argumentOf(call, 0), argumentOf(call, 1)] : [];
      const [key, value] = name === 'alias' ? [second, first] : [first, second];
      const term = key?.unit.facts.terms[key.id];
      if (term?.[0] === 'string' && value) append(found, term[1], value);
    }
    for (const { unit, decl } of classesIn(units).flatMap(({ members }) => members))
      if (decl.name === 'bindings' || decl.name === 'singletons')
        for (const [key, value] of entriesOf(this.linker, { unit, id: decl.value ?? NONE })) append(found, key, value);
    this.bindings = found;
    return found;
  }
}
