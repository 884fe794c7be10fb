// What inheritance adds to the graph: which method replaces which, and the names that a gem's users call methods by.
import type { Relation, Sym } from '../../../link/api.ts';
import type { Programs } from './programs.ts';
import { isTest } from './test-code.ts';

const isNode = ({ unit, decl }: Sym): boolean => !unit.library && !!decl.label;

/** Each method or field with the nearest one of its name among the ancestors, and a prepended method with the class's. */
export function* overridesIn(programs: Programs): Generator<Relation> {
  for (const members of programs.all())
    for (const namespace of members.table.all())
      for (const from of [...members.membersOf(namespace).values()].flat()) {
        if (!isNode(from) || from.decl.label === 'Constructor') continue;
        const stops = members.ancestors.stopsOf(namespace, !!from.decl.static);
        const own = stops.findIndex((stop) => stop.namespace === namespace);
        const declared = stops.map((stop) => members.declaredAt(stop, from.decl.name).filter(isNode));
        for (const to of declared.slice(own + 1).find(({ length }) => length) ?? [])
          yield { type: 'OVERRIDES', from, to, by: 'inheritance' };
        for (const prepended of declared.slice(0, own).flat())
          yield { type: 'OVERRIDES', from: prepended, to: from, by: 'inheritance' };
      }
}

/**
 * A gem's user knows only the class that it holds, so it calls `Rack::Request.params` what is declared as
 * `Rack::Request::Helpers.params`.
 */
export function* inheritedNames(programs: Programs): Generator<[Sym, string]> {
  for (const members of programs.all())
    for (const namespace of members.table.all()) {
      const { head, name } = namespace;
      if (!head?.decl.label || !name || isTest(head) || !programs.isInGem(head.unit)) continue;
      for (const isStatic of [false, true]) {
        const hidden = new Set<string>();
        for (const stop of members.ancestors.stopsOf(namespace, isStatic))
          for (const method of members.membersOf(stop.namespace).keys()) {
            const found = hidden.has(method) ? [] : members.declaredAt(stop, method);
            if (found.length) hidden.add(method);
            for (const symbol of found)
              if (stop.namespace !== namespace && symbol.decl.label === 'Method' && isNode(symbol) && !isTest(symbol))
                yield [symbol, `${name}.${method}`];
          }
      }
    }
}
