// Parses a revision, such as `main~2` or `HEAD@{2024-01-31}`, into a base and the steps from it.
import { EdgeplaneError } from '../../common/errors.ts';

export type RevisionStep = { ancestor: number } | { parent: number } | { until: number };

export interface ParsedRevision {
  /** A name, a sha's prefix, a date or `deployed:…`. */
  base: string;
  steps: RevisionStep[];
}

export const REVISION_FORMS =
  'a sha or its prefix, a branch, a tag, HEAD, a date (YYYY-MM-DD or RFC 3339), rev@{date} or deployed:<workload>, followed by any ~n and ^n';

const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)?)?$/i;

export const looksLikeDate = (text: string): boolean => DATE.test(text);

/** A date in seconds since 1970. A bare day means its end, or else `timeOfDay`, and no zone means UTC. */
export function parseDate(text: string, timeOfDay = '23:59:59'): number {
  const [, day, time = timeOfDay, zone = 'Z'] = DATE.exec(text) ?? [];
  const moment = Date.parse(`${day}T${time}${zone.toUpperCase().replace(/(\d\d):?(\d\d)/, '$1:$2')}`);
  // Date.parse takes February 30 for a day in March.
  if (!day || Number.isNaN(moment) || !new Date(day).toISOString().startsWith(day)) {
    throw new EdgeplaneError('usage', `${JSON.stringify(text)} is no date: write YYYY-MM-DD or RFC 3339.`);
  }
  return moment / 1000;
}

export function parseRevision(revision: string): ParsedRevision {
  const text = revision.trim();
  const end = text.search(/[~^]|@\{|$/);
  const base = text.slice(0, end);
  const malformed = (): EdgeplaneError =>
    new EdgeplaneError('usage', `${JSON.stringify(revision)} is no revision: write ${REVISION_FORMS}.`);
  if ((!base && !text.startsWith('@{')) || base.includes('..')) throw malformed();
  const steps: RevisionStep[] = [];
  const step = /\^\{(?:commit)?\}|([~^])(\d*)|@\{([^}]*)\}/y;
  for (step.lastIndex = end; step.lastIndex < text.length; ) {
    const match = step.exec(text);
    if (!match) throw malformed();
    const [, sign, digits, date] = match;
    if (date !== undefined) steps.push({ until: parseDate(date) });
    else if (sign) steps.push(sign === '~' ? { ancestor: Number(digits || 1) } : { parent: Number(digits || 1) });
  }
  return { base: base === '' || base === '@' ? 'HEAD' : base, steps };
}
