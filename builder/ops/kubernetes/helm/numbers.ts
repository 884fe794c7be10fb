// Helm reads every unquoted number in a values file as a float, and templates print it as Go does. So `tag: 1.10`
// deploys `1.1`, `tag: 0123456` deploys `42798` (it is octal), and `tag: 73104552` deploys `7.3104552e+07`.
import { splitImage } from '../../../../src/format/ops/image.ts';
import { piecesOf, tagPlace } from '../../values/origin.ts';
import { mapScalars, Scalar, type Value } from '../../values/value.ts';

/** A whole number from `--set`, which Helm keeps as an integer. */
export class Integer extends Scalar {}

/** A number as Helm prints it, which remembers how it was written. */
class Reread extends Scalar {
  constructor(
    text: string,
    type: Scalar['type'],
    readonly written: Scalar,
  ) {
    super(text, type, tagPlace(written));
  }
}

export const isFloat = (value: Value): boolean => value instanceof Reread && value.type === 'number';

function numberIn(written: string): number {
  const digits = written.replace(/^[-+]|_/g, '');
  const size = /^0[0-7]+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
  return written.startsWith('-') ? -size : size;
}

/** Go's `%v`, which takes an exponent from a million on. */
function printed(number: number): string {
  const size = Math.abs(number);
  return size === 0 || (size >= 1e-4 && size < 1e6)
    ? String(number)
    : number.toExponential().replace(/e([-+])(\d)$/, (_, sign: string, digit: string) => `e${sign}0${digit}`);
}

export const withFloats = (values: Value): Value =>
  mapScalars(values, (scalar) =>
    scalar.type !== 'number' || scalar instanceof Integer || scalar instanceof Reread
      ? scalar
      : new Reread(printed(numberIn(scalar.text)), 'number', scalar),
  );

/** A text field of Chart.yaml. A number there is turned back into text: a whole one in full, any other as a float. */
export function asChartText(scalar: Scalar): Scalar {
  if (scalar.type !== 'number') return new Scalar(scalar.text, 'string', scalar.at);
  const number = numberIn(scalar.text);
  const isWhole = /^[-+]?(?:[1-9][\d_]*|0[0-7_]*|0[xob].*)$/i.test(scalar.text);
  return new Reread(isWhole ? String(number) : printed(number), 'string', scalar);
}

/** Why an image's tag is not the one that was written, if Helm read it as a number. */
export function whyNotAsWritten(image: Scalar): string | undefined {
  const { tag = '' } = splitImage(image.text);
  const changed = piecesOf(image).find(
    (piece): piece is Reread =>
      piece instanceof Reread && tag.includes(piece.text) && !tag.includes(piece.written.text),
  );
  return changed && `Helm reads the unquoted ${changed.written.text} as the number ${changed.text}: put it in quotes`;
}
