import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

export interface TruthTarget {
  file: string;
  start: number;
  end: number;
  name: string;
}

/** One call, and what the language's compiler says that it means. */
export interface TruthSite {
  file: string;
  /** The line of the callee's name. */
  line: number;
  name: string;
  /** `internal`: declared in the corpus. `external`: outside it. `local` (a variable) and `unknown` are not scored. */
  verdict: string;
  /** `targets`, as written. */
  list: string;
  targets: TruthTarget[];
  /** The first line of the call's expression. */
  exprLine: number;
}

function parseTarget(text: string): TruthTarget {
  const [, file, start, end, name] = /^(.*):(\d+)-(\d+):(.*)$/.exec(text) ?? [];
  if (file === undefined || name === undefined) throw new Error(`bad target in a truth file: ${text}`);
  return { file, start: Number(start), end: Number(end), name };
}

/** After a header, each row is: file, line, name, verdict, targets (`file:start-end:name|…`), exprLine. */
export function parseTruth(text: string): TruthSite[] {
  const rows = text.split('\n').filter((row) => row.trim());
  return rows.slice(1).map((row) => {
    const [file = '', line, name = '', verdict = '', list = '', exprLine] = row.split('\t');
    const targets = list.split('|').filter(Boolean).map(parseTarget);
    return { file, line: Number(line), name, verdict, list, targets, exprLine: Number(exprLine) };
  });
}

const fileOf = (name: string): URL => new URL(`../truth/${name}.tsv.gz`, import.meta.url);

/** A corpus's name gives its calls, and `<corpus>.uses` its other uses. */
export const hasTruth = (name: string): boolean => existsSync(fileOf(name));
export const readTruth = (name: string): TruthSite[] => parseTruth(String(gunzipSync(readFileSync(fileOf(name)))));
