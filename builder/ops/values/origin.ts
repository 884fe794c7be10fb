// Traces a rendered text back to the lines of the manifests that it came from.
import { splitImage } from '../../../src/format/ops/image.ts';
import { withoutHoles } from './unknown.ts';
import type { FileLine, Scalar } from './value.ts';

/** The written pieces that a text was made from, in order. */
export function piecesOf(scalar: Scalar, seen = new Set<Scalar>(), pieces: Scalar[] = []): Scalar[] {
  if (seen.has(scalar)) return pieces;
  seen.add(scalar);
  if (scalar.at && scalar.from.length === 0) pieces.push(scalar);
  for (const source of scalar.from) piecesOf(source, seen, pieces);
  return pieces;
}

/** The line to edit to change an image's tag. */
export function tagPlace(image: Scalar): FileLine | undefined {
  const { name, tag, digest } = splitImage(image.text);
  const wanted = tag ?? digest ?? name;
  const pieces = piecesOf(image);
  // One helper may print several containers: theirs are the pieces from this image's name on.
  const start = pieces.findIndex(({ text }) => text.length > 2 && (name.endsWith(text) || text.includes(name)));
  const near = [...pieces.slice(Math.max(start, 0)), ...pieces];
  const parts = near.filter(({ text }) => /\w/.test(withoutHoles(text)) && wanted.includes(text));
  const piece =
    near.find(({ text }) => text === wanted || text === image.text) ??
    near.find(({ text }) => text.includes(`:${wanted}`)) ??
    parts.sort((a, b) => b.text.length - a.text.length)[0];
  return piece?.at ?? image.at;
}
