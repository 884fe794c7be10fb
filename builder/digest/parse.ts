import { frameworks } from '../frameworks/index.ts';
import { languages } from '../languages/index.ts';
import { loadStubs, type ParsedFile, translatedFiles } from '../link/api.ts';
import type { Contribution } from '../plugins/plugins.ts';
import type { SourceFile } from '../source/files.ts';
import { type Contents, readContents } from '../source/read.ts';
import { byPath } from '../source/source.ts';
import type { DigestRun } from './run.ts';

export interface Parsed extends Contents {
  /** In path order. */
  parsed: ParsedFile[];
  /** The library stubs that those files need. */
  stubs: ParsedFile[];
  contribution: Contribution | undefined;
  fromCache: number;
  /** The files whose parser was stopped: the one thing that can make two digests of a commit differ. */
  timedOut: string[];
}

/** Reads and parses the commit. Each file is left with its language, and with the reason if it was not parsed whole. */
export async function readAndParse({ source, decoder, parser, plugins, progress, state }: DigestRun): Promise<Parsed> {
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
    if (facts) parsed.push({ path: file.path, language, facts, id: result.id });
    if (result.timedOut) timedOut.push(file.path);
    if (result.cached) fromCache++;
  };

  progress('parsing', { done, total });
  const parsing: Promise<void>[] = [];
  const found = (file: SourceFile): void => {
    const pending = parse(file);
    // A failure is awaited below, and must not count as unhandled until then.
    pending.catch(() => {});
    parsing.push(pending);
  };
  const contents = await readContents(source, decoder, found, state);
  await Promise.all(parsing);
  const byName = new Map(contents.files.map((file) => [file.path, file]));
  const translated = await translatedFiles(contents.tree, frameworks, async (path, extension, code) => {
    const file = byName.get(path);
    if (!file || plugins?.claims(path)) return undefined;
    const result = await parser.parseTranslation(extension, code);
    Object.assign(file, { language: file.language ?? result?.language.name, reason: result?.reason ?? file.reason });
    if (result?.timedOut) timedOut.push(path);
    return result?.facts;
  });
  for (const each of translated) {
    const file = byName.get(each.path);
    if (file && each.facts.partial) file.reason = each.facts.partial;
    parsed.push(each);
  }
  parsed.sort(byPath);
  const stubs = await loadStubs(contents.tree, parsed, {
    languages,
    parse: (_, path, text) => parser.parseStub(path, text),
  });
  const contribution = await plugins?.contribute(contents.files, (count) => progress('plugins', count));
  fromCache += contribution?.fromCache ?? 0;
  const stopped = timedOut.concat(contribution?.timedOut ?? []);
  return { ...contents, stubs, contribution, parsed, fromCache, timedOut: stopped.sort() };
}
