import type { SourceFile } from '../files.ts';
import type { ParsedFile } from '../link/unit.ts';
import { type Contents, readContents } from '../source/read.ts';
import { byPath } from '../source/source.ts';
import type { Run } from './run.ts';

export interface Parsed extends Contents {
  /** In path order. */
  parsed: ParsedFile[];
  fromCache: number;
  /** The files whose parser was stopped: the one thing that can make two digests of a commit differ. */
  timedOut: string[];
}

/** Reads and parses the commit. Each file is left with its language, and with the reason if it was not parsed whole. */
export async function readAndParse({ source, decoder, parser, progress }: Run): Promise<Parsed> {
  const parsed: ParsedFile[] = [];
  const timedOut: string[] = [];
  let fromCache = 0;
  let done = 0;
  const total = source.entries.filter(({ path }) => !decoder.excluded(path)).length;

  const parse = async (file: SourceFile): Promise<void> => {
    const result = await parser.parse(file);
    progress('parsing', { done: ++done, total });
    if (!result) return;
    const { language, facts, reason = facts?.partial } = result;
    file.language = language.name;
    if (reason) file.reason = reason;
    if (facts) parsed.push({ path: file.path, language, facts });
    if (result.timedOut) timedOut.push(file.path);
    if (result.cached) fromCache++;
  };

  progress('parsing', { done, total });
  const parsing: Promise<void>[] = [];
  const contents = await readContents(source, decoder, (file) => parsing.push(parse(file)));
  await Promise.all(parsing);
  return { ...contents, parsed: parsed.sort(byPath), fromCache, timedOut: timedOut.sort() };
}
