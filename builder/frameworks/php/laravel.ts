// Puts Laravel's container, facades and Eloquent in front of PHP's own rules.
import { classOf } from '../../languages/php/rules/classes.ts';
import { isGuess, type StartFramework, type Value } from '../../link/api.ts';
import { Container } from './container.ts';
import { Eloquent } from './eloquent.ts';

/** The methods that every facade has itself. */
const OF_FACADE = /^(?:shouldReceive|expects|spy|partialMock|swap|resolved|isFake|\w+Facade\w+|clearResolved\w+)$/;

const isDeclared = (found: Value | undefined): boolean =>
  found?.kind === 'function' ? !found.options[0]?.symbol.decl.extra?.phpMagic : found?.kind === 'variable';

export const start: StartFramework = (linker) => {
  const [container, eloquent] = [new Container(linker), new Eloquent(linker)];
  return {
    member(of, name, usual, from, space) {
      if (!classOf(of) && !(of.kind === 'external' && of.instance)) return undefined;
      const found = usual();
      if (isDeclared(found)) return found;
      const object = OF_FACADE.test(name) ? undefined : container.behind(of);
      if (!object) return eloquent.member(of, name, space) ?? found;
      const real = linker.members.find(object, name, space, from);
      return found?.kind === 'function' && (!real || isGuess(real)) ? found : real;
    },
    holds: (symbol) => eloquent.holds(symbol),
    result(call) {
      if (call.isNew) return undefined;
      const symbol = linker.calls.callee(call).options[0]?.symbol;
      if (symbol && !symbol.unit.library) return eloquent.ownResult(call, symbol);
      return container.result(call) ?? eloquent.result(call);
    },
  };
};
