// Finds the files that a kustomization's generators read, since those that become Secrets must be withheld.
import { posix } from 'node:path';
import { parse } from 'yaml';

export const isKustomization = (path: string): boolean =>
  /(^|\/)(kustomization\.(ya?ml|json)|Kustomization)$/.test(path);

const SECTION = /secretGenerator["']?\s*:([\s\S]*?)(?=^["']?\w+["']?\s*:|$(?![\s\S]))/gm;
const INPUTS = /\b(?:envs?|files)["']?\s*:([\s\S]*?)(?=[\s{,]["']?\w+["']?\s*:|$)/g;

/** The files that a kustomization's secretGenerator reads. It goes by words, so that a broken file still names them. */
export function generatorInputs(path: string, text: string): string[] {
  return [...text.replace(/(^|\s)#.*/g, '').matchAll(SECTION)]
    .flatMap(([, section = '']) => [...section.matchAll(INPUTS)])
    .flatMap(([, list = '']) => list.split(/[\r\n,[\]{}]/))
    .map((item) =>
      item
        .replace(/^\s*(- )?\s*["']?([^=]*=)?/, '')
        .trim()
        .replace(/["']$/, ''),
    )
    .filter((name) => name && name !== '-')
    .map((name) => posix.join(posix.dirname(path), name));
}

/** The patch files whose target is a Secret. In a broken file that names the kind, any patch may be one. */
function secretPatches(text: string): string[] {
  if (!/\bkind["']?\s*:.*\bSecret\b/i.test(text)) return [];
  try {
    const { patches, patchesJson6902 } = parse(text, { uniqueKeys: false, merge: true, logLevel: 'error' });
    const all: ({ path?: string; target?: { kind?: string } } | null)[] = [patches, patchesJson6902].flat();
    return all.flatMap((patch) =>
      patch?.path && /\bSecret\b/i.test(`${patch.target?.kind}`) ? [`${patch.path}`] : [],
    );
  } catch {
    return Array.from(text.matchAll(/\bpath["']?\s*:\s*["']?([^\s"',}]+)/g), ([, name = '']) => name);
  }
}

/** The files from which a kustomization takes a Secret's values, each with the reason to withhold it. */
export function secretInputs(path: string, text: string): [path: string, reason: string][] {
  const patches = secretPatches(text).map((name) => posix.join(posix.dirname(path), name));
  const because = (reason: string, paths: string[]): [string, string][] => paths.map((each) => [each, reason]);
  return [
    ...because('the input of a Kustomize secretGenerator', generatorInputs(path, text)),
    ...because('a Kustomize patch of a Secret', patches),
  ];
}
