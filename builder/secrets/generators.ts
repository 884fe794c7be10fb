import { posix } from 'node:path';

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
