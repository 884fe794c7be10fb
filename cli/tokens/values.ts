// Reads what `token create` is given.
import { EdgeplaneError } from '../../src/common/errors.ts';
import { planeNameFault } from '../../src/format/layout.ts';
import { LEVELS, type Level, TOKEN_ID } from '../../src/format/token.ts';
import { looksLikeDate, parseDate } from '../../src/query/history/revision-syntax.ts';
import { duration } from '../publish/values.ts';

const MAX_NAME_LENGTH = 100;
const LATEST_EXPIRY = Date.UTC(9999, 11, 31, 23, 59, 59);

const usage = (message: string): EdgeplaneError => new EdgeplaneError('usage', message);

export function nameOf(written: string): string {
  const name = written.trim();
  if (name === '' || name.length > MAX_NAME_LENGTH || /\p{C}/u.test(name))
    throw usage(`A token's name must have 1 to ${MAX_NAME_LENGTH} characters, and no control character.`);
  if (TOKEN_ID.test(name.toLowerCase())) throw usage(`The name ${name} would be taken for an id. Choose another.`);
  return name;
}

export function levelOf(written: string): Level {
  const level = LEVELS.find((each) => each === written.trim().toLowerCase());
  if (level) return level;
  throw usage(`--level must be one of ${LEVELS.join(', ')}.`);
}

/** An empty list is refused, since a script's unset variable must not come to mean every plane. */
export function patternsOf(lists: readonly string[]): string[] {
  const patterns = lists.flatMap((list) => list.split(/[,\r\n]/)).map((each) => each.trim());
  const given = [...new Set(patterns.filter(Boolean))];
  if (given.length === 0) throw usage("--planes names no plane. For every plane, leave it out or give '*'.");
  for (const pattern of given) {
    const fault = planeNameFault(pattern.replaceAll('*', 'x'));
    if (fault) throw usage(`${JSON.stringify(pattern)} can match no plane: ${fault}.`);
  }
  return given;
}

function timeOf(text: string): number {
  if (looksLikeDate(text)) return parseDate(text) * 1000;
  try {
    return Date.now() + duration(text);
  } catch {
    throw usage('--expires must be a time such as 12h or 90d, a date such as 2030-01-31, or never.');
  }
}

/** Gives null for `never`. A day means its end, in UTC. */
export function expiryOf(written: string): Date | null {
  const text = written.trim().toLowerCase();
  if (text === 'never') return null;
  const time = timeOf(text);
  if (time <= Date.now()) throw usage(`--expires ${written} is not in the future. For no expiry, give never.`);
  if (time > LATEST_EXPIRY) throw usage(`--expires ${written} is too far off. For no expiry, give never.`);
  return new Date(time);
}
