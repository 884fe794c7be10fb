import { hasHole, hole, withoutHoles } from '../../values/unknown.ts';
import { joined, type Mapping, type Scalar, textAt } from '../../values/value.ts';
import { parseYaml } from '../../values/yaml.ts';
import { objectsIn } from '../objects/objects.ts';

/** Keeps the YAML valid around what is unknown or was left empty. */
function mend(line: string, previous: string): string {
  const isWanted = /(?:image|ontainers):\s*(?:[>|]-?\s*)?$/.test(previous);
  if (hasHole(line) && !withoutHoles(line).trim() && !isWanted) return '';
  return /^[\s-]*image: +[^\s"']*:\s*$/.test(line)
    ? line.trimEnd() + hole('', 'its tag is not set in the repository')
    : line;
}

/** The objects that a template printed, each value leading back to what was printed on its line. Test hooks deploy nothing. */
export function objectsOfOutput(pieces: readonly Scalar[]): Mapping[] {
  const sources: Scalar[][] = [[]];
  for (const piece of pieces) {
    piece.text.split('\n').forEach((part, i) => {
      if (i > 0) sources.push([]);
      if (part.trim()) sources.at(-1)?.push(piece);
    });
  }
  const lines = joined(pieces).text.split('\n');
  const text = lines.map((line, i) => mend(line, lines[i - 1] ?? '')).join('\n');
  const documents = parseYaml(text, (line) => ({ at: sources[line - 1]?.[0]?.at, from: sources[line - 1] }));
  return objectsIn(documents).filter(
    (object) => !/^test/.test(textAt(object, 'metadata', 'annotations', 'helm.sh/hook') ?? ''),
  );
}
