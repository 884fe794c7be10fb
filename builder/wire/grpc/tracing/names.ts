// Spells the names that hand-written code takes from elsewhere, from its imports alone, since what they name may be missing.
import { NONE, type ScopeId, type TermId } from '../../../facts/facts.ts';
import { dotted } from '../../../flow/flow.ts';
import type { Unit } from '../../../link/api.ts';
import type { Name } from './model.ts';

const MAX_DEPTH = 8;
/** These members of a module are the module itself. */
const WHOLE = new Set(['default', 'export=']);

export const plainName = (text: string): Name => ({ kind: 'name', texts: [dotted(text)], opens: [] });

export const withMember = (name: Name, member: string): Name =>
  WHOLE.has(member) ? name : { ...name, texts: name.texts.map((text) => (text ? `${text}.${member}` : member)) };

/** The term that the nearest scope binds a name to. */
export function bindingOf(unit: Unit, from: ScopeId, name: string): TermId | undefined {
  for (let scope = from; scope >= 0; scope = unit.facts.scopes[scope]?.parent ?? NONE) {
    const [binding] = unit.bindings(scope, name);
    if (binding) return binding[2];
  }
  return undefined;
}

function spelled(unit: Unit, id: TermId, depth = 0): string {
  const term = depth < MAX_DEPTH ? unit.facts.terms[id] : undefined;
  switch (term?.[0]) {
    case 'import':
      return term[1].replace(/\.\*?$/, '');
    case 'name':
      return term[2];
    case 'member':
      return `${spelled(unit, term[1], depth + 1)}.${term[2]}`;
    case 'op':
      return term[1] === 'using' ? spelled(unit, term[2][0] ?? NONE, depth + 1) : '';
    default:
      return '';
  }
}

/** A name that no import of its file binds: it comes through a wildcard, from the file's namespace, or is global. */
export function unboundName(unit: Unit, from: ScopeId, name: string): Name {
  const { scopes, terms } = unit.facts;
  // Go binds no name to an import whose package it cannot see.
  const imported = unit.module.decl.extra?.imports?.map((id) => spelled(unit, id));
  const path = imported?.find((each) => each.endsWith(`/${name}`) || each.replaceAll('/', '').endsWith(name));
  if (path) return plainName(path);
  const [texts, opens] = [[name], [] as string[]];
  for (let scope = from; scope >= 0; scope = scopes[scope]?.parent ?? NONE) {
    for (const id of scopes[scope]?.opens ?? []) {
      const [term, text] = [terms[id], spelled(unit, id)];
      const isNamespace = term?.[0] === 'op' || (term?.[0] === 'import' && term[1].endsWith('.'));
      if (text && isNamespace) opens.push(text);
      else if (text) texts.push(`${text}.${name}`);
    }
  }
  return { kind: 'name', texts, opens };
}

/** The service and the modules in a name that fits a pattern. */
export function matchName({ texts, opens }: Name, pattern: RegExp): { service: string; from: string[] } | undefined {
  const matches = texts.map((text) => pattern.exec(text)?.groups).filter((groups) => groups !== undefined);
  const { service, from: written } = matches[0] ?? {};
  if (!service) return undefined;
  const own = matches.flatMap((each) => (each.service === service && each.from) || []);
  return { service, from: [...new Set([...own, ...opens.map((open) => (written ? `${open}.${written}` : open))])] };
}
