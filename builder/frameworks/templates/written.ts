// Reads what the code around a template spells out: its name, the lists of a decorator, the entries of a context.
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import type { Term, TermId } from '../../facts/facts.ts';
import { passingSites } from '../../facts/packed.ts';
import { type Call, callAt, type Linker, optionsOf, type Sym, type Unit, unknown } from '../../link/api.ts';
import type { Tree } from '../../source/tree.ts';

export interface Expr {
  unit: Unit;
  id: TermId;
}

export const NO_TEMPLATE = unknown('no one template has this name');

const MAX_DEPTH = 6;
const PROJECT_FILES =
  'composer.json manage.py pyproject.toml setup.py requirements.txt go.mod pom.xml build.gradle build.gradle.kts'.split(
    ' ',
  );

export const termOf = ({ unit, id }: Expr): Term | undefined => unit.facts.terms[id];

/** The expressions that one may stand for, through variables, casts and conditionals. */
export function spellingsOf(linker: Linker, expr: Expr | undefined, depth = 0): Expr[] {
  const term = expr && termOf(expr);
  if (!expr || !term || depth > MAX_DEPTH) return [];
  const within = (id: TermId, unit = expr.unit): Expr[] => spellingsOf(linker, { unit, id }, depth + 1);
  if (term[0] === 'cast') return within(term[1]);
  if (term[0] === 'union') return term[1].flatMap((id) => within(id));
  if (term[0] !== 'decl' && term[0] !== 'name' && term[0] !== 'member') return [expr];
  const held = optionsOf(linker.denote(expr.unit, expr.id)).flatMap((option) => {
    const symbol = option.kind === 'variable' && option.symbol.decl.kind === 'variable' ? option.symbol : undefined;
    return symbol?.decl.value === undefined ? [] : within(symbol.decl.value, symbol.unit);
  });
  return held.length ? held : [expr];
}

export const stringsOf = (linker: Linker, expr: Expr | undefined): string[] =>
  spellingsOf(linker, expr).flatMap((each) => {
    const term = termOf(each);
    return term?.[0] === 'string' ? [term[1]] : [];
  });

/** The items of a list, with those of the lists in it. Anything else is its own one item. */
export const itemsOf = (linker: Linker, expr: Expr | undefined, depth = 0): Expr[] =>
  spellingsOf(linker, expr).flatMap((each) => {
    const term = termOf(each);
    const parts = term?.[0] === 'list' || term?.[0] === 'tuple' ? term[1] : term?.[0] === 'spread' && [term[1]];
    if (!parts || depth > MAX_DEPTH) return [each];
    return parts.flatMap((id) => itemsOf(linker, { unit: each.unit, id }, depth + 1));
  });

/** The entries of an object literal whose keys are stated. */
export const entriesOf = (linker: Linker, expr: Expr | undefined): [string, Expr][] =>
  spellingsOf(linker, expr).flatMap(({ unit, id }) => {
    const term = unit.facts.terms[id];
    return (term?.[0] === 'object' ? term[1] : []).flatMap((part): [string, Expr][] => {
      const entry = unit.facts.terms[part];
      return entry?.[0] === 'named' ? [[entry[1], { unit, id: entry[2] }]] : [];
    });
  });

export function argumentOf({ unit, args }: Call, position: number, name?: string): Expr | undefined {
  const found = args.find((arg) => arg.position === position || (name !== undefined && arg.name === name));
  return found && { unit, id: found.term };
}

/** The last name that a term spells, as `c` in `a.b.c`. */
export function nameOf(expr: Expr): string {
  const term = termOf(expr);
  if (term?.[0] === 'decl') return expr.unit.facts.decls[term[1]]?.name ?? '';
  if (term?.[0] === 'type') return nameOf({ unit: expr.unit, id: term[1] });
  return term?.[0] === 'name' || term?.[0] === 'member' ? term[2] : '';
}

/** The key of what a term names outside the tree, whether or not a stub declares it. */
export function outsideKeyOf(linker: Linker, { unit, id }: Expr): string {
  const value = linker.denote(unit, id);
  if (value.kind === 'external') return value.key;
  const symbol = value.kind === 'function' ? value.options[0]?.symbol : 'symbol' in value ? value.symbol : undefined;
  return symbol?.unit.library ? linker.keys.base(symbol) : '';
}

export interface Written {
  name: string;
  callee: Expr;
  call: Call | undefined;
}

/** A decorator or a call, taken apart. */
export function writtenAt({ unit, id }: Expr): Written {
  const call = callAt(unit, id);
  const callee = { unit, id: call?.callee ?? id };
  return { name: nameOf(callee), callee, call };
}

/** The term of `a` in the call `a.b()`. */
export function receiverOf({ callee }: Written): Expr | undefined {
  const term = termOf(callee);
  return term?.[0] === 'member' ? { ...callee, id: term[1] } : undefined;
}

export const decoratorsOf = ({ unit, decl }: Sym): Written[] =>
  (decl.decorators ?? []).map((id) => writtenAt({ unit, id }));

export const symbolsOf = (unit: Unit): Sym[] => unit.facts.decls.map((_, id) => unit.symbol(id));

export type CallSite = Written & { call: Call; owner: Sym; line: number };

export function callsIn(unit: Unit): CallSite[] {
  return passingSites(unit.facts).flatMap(([kind, id, owner, line]) => {
    const written = kind === 'CALLS' ? writtenAt({ unit, id }) : undefined;
    return written?.call ? [{ ...written, call: written.call, owner: unit.symbol(owner).node, line }] : [];
  });
}

/** The folder of the nearest manifest above a file. */
export const projectOf = (tree: Tree, path: string): string =>
  upFrom(folderOf(path)).find((folder) => folder && PROJECT_FILES.some((name) => tree.has(`${folder}/${name}`))) ?? '';

/** Of several templates that a name may mean, the only one in the project of the file that names it. */
export function onlyFor(tree: Tree, from: string, paths: readonly string[]): string | undefined {
  const own = paths.length > 1 ? paths.filter((path) => projectOf(tree, path) === projectOf(tree, from)) : paths;
  return own.length === 1 ? own[0] : undefined;
}
