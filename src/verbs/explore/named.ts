import { isMeaningful } from '../../format/search/words.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { resolveExactly } from '../../query/names/resolve.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';

const MAX_NAMES = 8;
const TOKEN = /`[^`\s]+`|[\p{L}_$@][\p{L}\d_$]*(?:(?:::|[.#/:-])[\p{L}\d_$]+)*(?:\(\))?/gu;
const PATH = /[\w@+./-]+/g;
const LIKE_CODE = /^`|\(\)$|[_$]|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|\p{L}{2}(?:::|[.#/])\p{L}/u;

/** A word of the query that may be a name, with the declarations that bear it. */
export interface QueryName {
  name: string;
  nodes: CodeNode[];
  /** The word is spelled like code (`getUser`, `a.b`), so the answer says so if nothing declares it. */
  certain: boolean;
}

/** The names in a query: words written like code, capitals within a sentence, or every word where all are names. */
export async function namesIn(snapshot: Snapshot, query: string): Promise<QueryName[]> {
  const tokens = [...new Set(query.match(TOKEN) ?? [])];
  const isList =
    tokens.length <= MAX_NAMES && tokens.every((token) => token.length > 32 || isMeaningful(token.toLowerCase()));
  const likely = (token: string, i: number): boolean =>
    LIKE_CODE.test(token) || (/^\p{Lu}\p{Ll}/u.test(token) && (isList || (i > 0 && isMeaningful(token.toLowerCase()))));
  const looked = tokens.flatMap((token, i) => (isList || likely(token, i) ? { token, plain: !likely(token, i) } : []));
  const found = await Promise.all(
    looked.slice(0, MAX_NAMES).map(async ({ token, plain }) => {
      const name = token.replace(/^`|`$/g, '').replace(/\(\)$/, '');
      const { known } = await resolveExactly(snapshot, name);
      return { name, nodes: known.filter(({ external }) => !external), certain: LIKE_CODE.test(token), plain };
    }),
  );
  const allNames = found.every(({ nodes }) => nodes.length > 0);
  return found.filter(({ plain }) => allNames || !plain);
}

/** The files that a query names by their path or its end, such as `api/views.py` or `Dockerfile`: their numbers, by name. */
export function filesIn(query: string, paths: readonly string[]): Map<string, number[]> {
  const tokens = (query.replaceAll('\\', '/').match(PATH) ?? []).map((token) => token.replace(/^\.?\/|\.+$/g, ''));
  const names = [...new Set(tokens)].filter((token) => /[./]|^[A-Z]\w+file$/.test(token)).slice(0, 2 * MAX_NAMES);
  const lowered = names.length ? paths.map((path) => `/${path.toLowerCase()}`) : [];
  const found = names.map((name): [string, number[]] => {
    const end = `/${name.toLowerCase()}`;
    return [name, lowered.flatMap((path, file) => (path.endsWith(end) ? file : []))];
  });
  return new Map(found.filter(([, files]) => files.length > 0));
}
