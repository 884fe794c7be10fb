// What the repository does not say travels inside text as a hole: private-use characters that spell how it was written
// and why it is unknown. A hole survives quoting, changes of case and a trip through YAML, so it taints just the text
// that it ends up in.
import { type FileLine, Scalar, type Value } from './value.ts';

const FIRST_BYTE = 0xe100;
const HOLES = /\uE000([\uE100-\uE1FF]*)\uE001([\uE100-\uE1FF]*)\uE002/g;
const MAX_LENGTH = 200;

const encode = (text: string): string =>
  String.fromCharCode(...Array.from(Buffer.from(text.slice(0, MAX_LENGTH)), (byte) => FIRST_BYTE + byte));

const decode = (text: string): string => Buffer.from(Array.from(text, (c) => c.charCodeAt(0) - FIRST_BYTE)).toString();

export const hole = (written: string, reason: string): string =>
  `\uE000${encode(shown(written))}\uE001${encode(shown(reason))}\uE002`;

export const unknown = (written: string, reason: string, at?: FileLine): Scalar =>
  new Scalar(hole(written, reason), 'string', at);

export const hasHole = (text: string): boolean => /[\uE000\uE002]/.test(text);

export const isUnknown = (value: Value | undefined): boolean => value instanceof Scalar && hasHole(value.text);

/** The text for people to read, with each hole as it was written. */
export const shown = (text: string): string => text.replace(HOLES, (_, written: string) => decode(written));

export const withoutHoles = (text: string, filler = ''): string => text.replace(HOLES, filler);

/** The text as it is written, where it is only `doubted`. */
export const withoutDoubts = (text: string): string => text.replace(/(\uE000\uE001[\uE100-\uE1FF]*\uE002)+$/, '');

/** Why some of the text is unknown, if it is. */
export function reasonIn(text: string): string | undefined {
  if (!hasHole(text)) return undefined;
  const reasons = new Set(Array.from(text.matchAll(HOLES), (match) => decode(match[2] ?? '')));
  return [...reasons].join('; ') || 'it depends on a value that the repository does not hold';
}

/** The same text, marked as uncertain for this reason. */
export const doubted = (scalar: Scalar, reason: string): Scalar =>
  new Scalar(scalar.text + hole('', reason), 'string', scalar.at, [scalar]);

/** What comes of computing with something unknown: unknown for the same reason. */
export function taintedBy(inputs: readonly Value[], written: string, at?: FileLine): Scalar | undefined {
  const input = inputs.find(isUnknown);
  return input instanceof Scalar ? unknown(written, reasonIn(input.text) ?? '', at) : undefined;
}

/** A variable with such a name is never read, so that its value cannot be stored as part of a name or an image. */
export const isSecretName = (name: string): boolean =>
  /(?:^|[_.-])(?:pass(?:word|wd|phrase)?|pwd|secrets?|token|credentials?|(?:api|access|private|secret)?_?key)$/i.test(
    name,
  );
