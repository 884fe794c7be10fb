// What a framework's configuration tells the evaluator. `index.ts` lists the frameworks.
import { folderOf, upFrom } from '../../../../src/common/paths.ts';
import { NONE, type TermId } from '../../../facts/facts.ts';
import type { Flow } from '../../../flow/flow.ts';
import { Invocation } from '../../../flow/invocation.ts';
import type { LibraryMeanings } from '../../../flow/libraries.ts';
import { ABSENT, each, texts, UNKNOWN, type Val } from '../../../flow/values.ts';
import { optionsOf, type Sym, type Unit } from '../../../link/api.ts';

export interface SettingSource extends Pick<LibraryMeanings, 'configured' | 'lookUp'> {
  /** The value of a key, for the code in a file. */
  setting?(unit: Unit, key: string): Val;
  /** Replaces the placeholders in a text that the framework reads, such as an annotation's argument. */
  fill?(unit: Unit, value: Val): Val;
}

/** A declaration's first annotation whose last name fits, as a call. */
export function annotationOn(flow: Flow, { unit, decl }: Sym, name: RegExp): Invocation | undefined {
  const { terms } = unit.facts;
  const id = decl.decorators?.find((id) => {
    const term = terms[id];
    const named = term?.[0] === 'call' || term?.[0] === 'new' ? terms[term[1] ?? NONE] : term;
    return (named?.[0] === 'name' || named?.[0] === 'member') && name.test(named[2]);
  });
  return id === undefined ? undefined : new Invocation(flow, flow.world.root, unit, id);
}

/** The strings and variables that a declaration starts with. */
export function initialOf(flow: Flow, { unit, decl }: Sym): Val {
  const value = decl.value === undefined ? [] : flow.value({ unit, id: decl.value, env: flow.world.root });
  const stated = value.filter((item) => item.kind === 'text' || (item.kind === 'hole' && item.variable));
  return stated.length ? stated : ABSENT;
}

/** The dotted name of the outside type that a term is an instance of, or the empty string. */
export function outsideTypeOf({ linker }: Flow, unit: Unit, id: TermId): string {
  const [type] = optionsOf(linker.evaluate(unit, id));
  if (type?.kind === 'instance') return type.symbol.unit.outside ? linker.keys.base(type.symbol) : '';
  return type?.kind === 'external' ? type.key : '';
}

/** Evaluates `read` for each key that a value may be. A key that a caller gives is waited for. */
export const forKeys = (keys: Val, read: (key: string) => Val): Val =>
  each(keys, (item) => {
    if (item.kind === 'text' && item.holes.length === 0) return read(item.text);
    const waiting = texts([item])[0]?.holes.find(({ open }) => open);
    return waiting ? [waiting] : UNKNOWN;
  });

/** Of some files, those that share the most folders with the one that reads them. */
export function nearest<T extends { path: string }>({ path }: Unit, files: readonly T[]): T[] {
  const within = (folder: string): T[] => files.filter((file) => !folder || file.path.startsWith(`${folder}/`));
  return (
    upFrom(folderOf(path))
      .map(within)
      .find(({ length }) => length > 0) ?? []
  );
}

/** Reads a field as `configured` does, also where only the static type of its holder is known. */
export const byField =
  (configured: (field: Sym, flow: Flow) => Val | undefined): SettingSource['lookUp'] =>
  ({ unit, id }, flow) => {
    const denoted = unit.facts.terms[id]?.[0] === 'member' ? flow.linker.denote(unit, id) : undefined;
    return denoted?.kind === 'variable' && !denoted.symbol.unit.outside ? configured(denoted.symbol, flow) : undefined;
  };
