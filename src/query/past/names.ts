import type { Finding } from '../../answer/answer.ts';
import { counted } from '../../common/counted.ts';
import { beyondText } from '../../format/git/limits.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';
import { localsOf } from '../../snapshot/git/head.ts';
import type { History } from '../../snapshot/git/history.ts';
import { pastTargets } from '../history/locate.ts';
import type { FileSymbol } from '../history/symbol-log.ts';
import { type Resolution, resolveExactly, resolveLoosely } from '../names/resolve.ts';
import { about } from '../names/subject.ts';
import type { Asked } from '../scope/verb.ts';
import { nonAnswer } from './findings.ts';

/** What a name may mean, today and in the past. */
export interface Meanings {
  /** The symbols of the snapshot's own commit. A module's `local` is empty. */
  current: FileSymbol[];
  past: FileSymbol[];
  /** Set where nothing has ever had the very name, so that `current` has the keys that merely hold it. */
  loose?: boolean;
  notes: string[];
}

async function targetsOf({ snapshot }: History, { known }: Resolution): Promise<FileSymbol[]> {
  const nodes = known.filter(({ external }) => !external);
  const locals = await localsOf(snapshot, nodes);
  return nodes.flatMap(({ id, key, file }) => {
    const local = locals.get(id);
    return file !== null && typeof local === 'string' ? [{ file, local, key }] : [];
  });
}

/** The symbols that start at a line of the snapshot's own commit, or else the one around it. */
export const symbolsAt = async (history: History, path: string, line: number): Promise<FileSymbol[]> =>
  (await targetsOf(history, await resolveExactly(history.snapshot, `${path}:${line}`))).filter(
    ({ file }) => file === path,
  );

/** Resolves a name as every verb does, but tries past names before substrings. An exact key means that symbol alone. */
export async function meaningsOf(history: History, name: string): Promise<Meanings> {
  const [exact, past] = await Promise.all([resolveExactly(history.snapshot, name), pastTargets(history, name)]);
  const current = await targetsOf(history, exact);
  if (current.some(({ key }) => key === name)) return { current, past: [], notes: [] };
  if (current.length) return { current, past, notes: [] };
  // `file#name` is how an answer names a past declaration, which may be today's too.
  const [, file, local] = /^(.+)#([^#]+)$/.exec(name) ?? [];
  const placed = file && local ? await targetsOf(history, await resolveExactly(history.snapshot, local)) : [];
  const inFile = placed.filter((target) => target.file === file);
  if (inFile.length || past.length) return { current: inFile, past, notes: [] };
  const loose = await resolveLoosely(history.snapshot, name);
  return { current: await targetsOf(history, loose), past, loose: true, notes: loose.notes };
}

/** The answer when a name picks out no single symbol with a history: today's candidates, or near spellings. */
export async function noSymbol(asked: Asked, { meta }: History, name: string, under = ''): Promise<Finding> {
  const refuse = async ({ key, file, external }: CodeNode): Promise<Finding> => {
    if (external || !file)
      return nonAnswer('external', `${key} is declared outside this repository, so it has no history here.`);
    if (under) return nonAnswer('absent', `${key} is declared in ${file}, which is not under ${under}.`);
    return nonAnswer('no-declarations', `Past declarations are not recorded for ${key}: ask about its file, ${file}.`);
  };
  const finding = await about(asked, name, refuse);
  if (finding.status !== 'not-found' || finding.data.reason) return finding;
  const unread = `${counted(meta.unstoredVersions, 'past version')} of files may have declared it; they are ${beyondText(meta)}.`;
  const notes = ['No recorded commit had a file of that name either.', ...(meta.unstoredVersions ? [unread] : [])];
  return { ...finding, data: { ...finding.data, reason: 'unknown-name' }, notes: [...notes, ...finding.notes] };
}
