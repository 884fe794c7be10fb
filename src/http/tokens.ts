// Parses the service's static tokens, and finds the one that a request presents.
import { EdgeplaneError } from '../common/errors.ts';
import { planeNameFault } from '../format/layout.ts';
import { isNamedToken } from '../format/token.ts';

const MIN_TOKEN_LENGTH = 32;

export interface Grant {
  /** The setting that the token came from. It stands for the token in messages and logs. */
  label: string;
  token: string;
  /** Absent for a token that may read every plane. */
  planes?: readonly string[];
}

function refuse(label: string, fault: string): never {
  throw new EdgeplaneError('usage', `${label} ${fault}.`);
}

function planeOf(label: string, written: string): string {
  let plane = '';
  try {
    plane = decodeURIComponent(written.trim());
  } catch {
    refuse(label, 'has a stray % in the name of a plane: write it as %25');
  }
  if (plane === '*') refuse(label, 'names the plane *: for every plane, leave out the colon');
  if (/[:"']/.test(written)) refuse(label, 'has a colon or a quote among its planes: separate entries with ;');
  const fault = planeNameFault(plane);
  return fault ? refuse(label, `names no plane after a colon or comma: ${fault}`) : plane;
}

function grantOf(entry: string, index: number): Grant {
  const label = `EDGEPLANE_TOKENS entry ${index + 1}`;
  const [, token = '', planes] = /^([^:]*)(?::(.*))?$/s.exec(entry) ?? [];
  if (!/^[\w.~+/-]*=*$/.test(token.trim())) {
    refuse(label, 'is not TOKEN or TOKEN:plane,plane. Separate entries with ; or a new line');
  }
  return { label, token: token.trim(), planes: planes?.split(',').map((plane) => planeOf(label, plane)) };
}

/** Throws if any token is unfit: a service that dropped one in silence would lock its holder out with no clue. */
export function parseGrants(main: string | undefined, further: string | undefined): Grant[] {
  const entries = (further ?? '').split(/[;\r\n]/).filter((entry) => entry.trim() !== '');
  const grants = entries.map(grantOf);
  if (main?.trim()) grants.unshift({ label: 'EDGEPLANE_TOKEN', token: main.trim() });
  if (grants.length === 0) {
    refuse('No token is set:', `put one of ${MIN_TOKEN_LENGTH} characters or more in EDGEPLANE_TOKEN`);
  }
  for (const { label, token } of grants) {
    if (token.length < MIN_TOKEN_LENGTH)
      refuse(label, `is too short: a token needs ${MIN_TOKEN_LENGTH} characters or more`);
    if (/[^!-~]/.test(token)) refuse(label, 'holds a space or a character that a header cannot carry');
    if (isNamedToken(token)) {
      const cure = 'Give a service a static token of its own, such as `openssl rand -hex 32` makes';
      refuse(label, `is from \`edgeplane token create\`, and here would lose its scope and its expiry. ${cure}`);
    }
    const first = grants.find((grant) => grant.token === token);
    if (first?.label !== label) refuse(label, `repeats the token of ${first?.label}`);
  }
  return grants;
}

/** Compares in a time that depends on the length of `presented` alone. */
function same(token: string, presented: string): boolean {
  let difference = token.length ^ presented.length;
  for (let i = 0; i < presented.length; i++) difference |= presented.charCodeAt(i) ^ token.charCodeAt(i % token.length);
  return difference === 0;
}

/** Compares with every token, whichever matches. */
export const grantFor = (grants: readonly Grant[], presented: string): Grant | undefined =>
  grants.filter(({ token }) => same(token, presented))[0];
