import { posix } from 'node:path';
import { type Linker, UNTYPED, type Unit, type Value } from '../../../link/api.ts';
import { foldersAbove } from '../../../manifests/each.ts';

/** The classes and traits that Pest gives to the tests of a file: by the file's own word, or by a Pest.php above it. */
export function pestBases(linker: Linker, file: Unit): Value[] {
  const settings = foldersAbove(file.path).flatMap((folder) => linker.unit(posix.join(folder, 'Pest.php')) ?? []);
  const bases = [...new Set([file, ...settings])].flatMap((unit) =>
    (unit.module.decl.extra?.phpPestUses ?? []).flatMap(({ bases, folders }) => {
      const covers = (folder: string): boolean =>
        !posix.relative(posix.join('/', posix.dirname(unit.path), folder), `/${file.path}`).startsWith('..');
      return (folders ? folders.some(covers) : unit === file) ? bases.map((id) => linker.evaluate(unit, id)) : [];
    }),
  );
  // A trait outranks the class, whichever was named first.
  const isTrait = (base: Value): number => Number(base.kind === 'instance' && base.symbol.decl.label === 'Trait');
  return bases.length ? bases.sort((a, b) => isTrait(b) - isTrait(a)) : [UNTYPED];
}
