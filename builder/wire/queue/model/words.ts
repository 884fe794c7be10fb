// What the source says about a receiver whose value is unknown: its name, its declared type, and its file's imports.
import { NONE } from '../../../facts/facts.ts';
import { dotted } from '../../../flow/flow.ts';
import { type Linker, optionsOf, type Unit } from '../../../link/api.ts';
import { namespacesOpenedBy } from '../../reading/namespaces.ts';

/** The last name in a term, and for a variable the name of the type that it is declared or made with. */
export function wordsOf(linker: Linker, unit: Unit, id: number, depth = 0): string {
  const term = unit.facts.terms[id];
  if (!term || depth > 4) return '';
  const inner = (part: number, within = unit): string => wordsOf(linker, within, part, depth + 1);
  if (term[0] === 'call' || term[0] === 'new' || term[0] === 'type') return inner(term[1]);
  if (term[0] === 'cast') return `${inner(term[1])} ${inner(term[2])}`;
  if (term[0] === 'op') return inner(term[2][0] ?? NONE);
  if (term[0] === 'union') return inner(term[1][0] ?? NONE);
  if (term[0] !== 'name' && term[0] !== 'member' && term[0] !== 'decl') return '';
  const denoted = linker.denote(unit, id);
  const variable = denoted.kind === 'variable' ? denoted.symbol : undefined;
  const name = term[0] === 'decl' ? unit.symbol(term[1]).decl.name : term[2];
  const isMade = variable?.unit.facts.terms[variable.decl.value ?? NONE]?.[0] === 'new';
  const type = variable?.decl.type ?? (isMade ? variable.decl.value : undefined);
  return variable && type !== undefined ? `${name} ${inner(type, variable.unit)}` : name;
}

/** The dotted names of what a file imports. */
export function importsOf(linker: Linker, unit: Unit): string[] {
  const { terms, sites, scopes } = unit.facts;
  const named = [
    ...sites.flatMap(([kind, id]) => (kind === 'IMPORTS' ? id : [])),
    ...scopes.flatMap(({ opens = [] }) => opens),
  ];
  const keys = named
    .flatMap((id) => optionsOf(linker.denote(unit, id)))
    .flatMap((each) => ('key' in each ? each.key : []));
  return [...keys, ...namespacesOpenedBy(unit), ...terms.flatMap((term) => (term[0] === 'import' ? term[1] : []))].map(
    dotted,
  );
}
