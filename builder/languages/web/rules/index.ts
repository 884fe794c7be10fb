// Links HTML and CSS: addresses to files, `var(--x)` to custom properties, and elements to the rules that style them.
import { groupBy, remembered } from '../../../../src/common/collections.ts';
import {
  declarative,
  EVERYTHING,
  external,
  type Linker,
  NO_MODULE,
  type Rules,
  type Semantics,
  type Sym,
  symbolValue,
  UNTYPED,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import type { Tree } from '../../../source/tree.ts';
import { destinationOf } from './addresses.ts';
import { sheetsOf, stylings } from './styling.ts';

function keyOf({ id, unit, decl, parent }: Sym): string | undefined {
  if (id === 0) return undefined;
  if (decl.label === 'Element') return `${unit.path}#${decl.name}`;
  const outer = decl.label === 'Rule' && parent?.decl.label === 'Rule' ? `${parent.decl.name} ` : '';
  return `${unit.path}::${outer}${decl.name}`;
}

function linked(tree: Tree, linker: Linker, address: string, from: Unit): Value {
  const found = destinationOf(tree, address, from);
  // A script or sheet from another host is a dependency. A mere link to one is not.
  const isLoaded = (): boolean =>
    from.facts.sites.some(([kind, term]) => kind === 'IMPORTS' && from.facts.terms[term]?.[1] === address);
  const unit = found && 'file' in found ? linker.unit(found.file) : undefined;
  if (!found)
    return from.language.name !== 'html' && /^[@\w-]+(?:\/|$)/.test(address) && !address.endsWith('.css')
      ? external(address)
      : NO_MODULE;
  if (!unit || 'external' in found)
    return isLoaded() ? external('file' in found ? found.file : found.external) : NO_MODULE;
  const term = unit.language.name === 'html' ? unit.bindings(0, found.id)[0]?.[2] : undefined;
  if (term !== undefined) return linker.denote(unit, term);
  return unit === from ? NO_MODULE : symbolValue(linker, unit.module);
}

function semanticsOf(tree: Tree, linker: Linker): Semantics {
  const properties = new Map<Unit, Map<string, Sym[]>>();
  const propertiesOf = (from: Unit): Map<string, Sym[]> => {
    const declared = (unit: Unit): Sym[] =>
      unit.facts.decls.flatMap(({ label }, id) => (label === 'CustomProperty' ? unit.symbol(id) : []));
    return remembered(properties, from, () =>
      groupBy([...sheetsOf(linker, from)].flatMap(declared), ({ decl }) => decl.name),
    );
  };
  const isPage = (unit: Unit): boolean => unit.semantics === semantics && unit.language.name === 'html';
  const semantics: Semantics = {
    ...declarative,
    keyOf,
    module: (address, from) => linked(tree, linker, address, from),
    global(name, _space, from) {
      linker.reads.own(EVERYTHING);
      const [only, other] = propertiesOf(from).get(name) ?? [];
      return only && !other ? symbolValue(linker, only) : undefined;
    },
    operate: () => UNTYPED,
    relations: () => stylings(linker, linker.units.filter(isPage)),
  };
  return semantics;
}

export const rules: Rules = {
  project: (tree, linker) => ({
    semantics: semanticsOf(tree, linker),
    manifests: [],
    reuse: { ids: {}, layout: () => null },
  }),
};
