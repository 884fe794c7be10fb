// The answer of `recall` for a path, which may have been renamed or absent at the revision.

import type { Finding } from '../../answer/answer.ts';
import { ABSENT, type PathChange } from '../../format/git/schema.ts';
import { ancestorsOf } from '../../query/history/ancestry.ts';
import { type FileAt, locateFiles } from '../../query/history/locate.ts';
import { shortSha } from '../../query/history/revisions.ts';
import { choiceOf, commitRow, nonAnswer, withoutText } from '../../query/past/findings.ts';
import { commitById } from '../../snapshot/git/commits.ts';
import { changesOf, filesAt, pathsEverUnder, treeAt } from '../../snapshot/git/trees.ts';
import { readVersions } from '../../snapshot/git/versions.ts';
import type { Lines, Recall } from './request.ts';
import { showFolder, showSource } from './source.ts';

/** Where the file was last seen before the revision, or else first seen. */
async function absentFile(recall: Recall, path: string, changes: readonly PathChange[]): Promise<Finding> {
  const { history, at } = recall;
  const reached = await ancestorsOf(history, at.id);
  const left = changes.find(([commit, version]) => reached[commit] && version === ABSENT);
  const commit = await commitById(history, (left ?? changes.at(-1))?.[0] ?? at.id);
  const seen = left ? await commitById(history, history.graph.parents(commit.id)[0] ?? commit.id) : commit;
  const what = left ? (left[3] === undefined ? 'deleted' : `renamed to ${left[3]}`) : 'first seen';
  return nonAnswer('absent', `${path} did not exist at ${shortSha(at.sha)}.`, {
    data: { path, seenAt: seen.sha },
    sections: [{ items: [`${what} in ${commitRow(commit)}`, `see it: ${recall.call(path, seen)}`] }],
  });
}

/** A path within a submodule or through a link. */
async function throughNonFolder({ history, at }: Recall, path: string): Promise<Finding | undefined> {
  const above = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
  const [entry] = above.length ? await filesAt(history, at, above) : [];
  const [version] = entry ? await readVersions(history, [entry[1]]) : [];
  const opaque = version?.kind === 'submodule' || version?.kind === 'symlink';
  return entry && version && opaque ? withoutText(history, entry[0], at, version) : undefined;
}

/** A file or folder at the revision. Undefined for a name that was never a path. */
export async function recallPath(recall: Recall, path: string, range?: Lines): Promise<Finding | undefined> {
  const { history, at } = recall;
  const [tree, [changes = []]] = await Promise.all([treeAt(history, at, path), changesOf(history, [path])]);
  const version = tree.get(path);
  if (version !== undefined) return showSource(recall, { path, version }, range);
  if (tree.size || !path) return showFolder(recall, path, tree);
  if (changes.length === 0) {
    const wasFolder = (await pathsEverUnder(history, path, 1)).length > 0 && path.includes('/');
    return wasFolder
      ? nonAnswer('absent', `The folder ${path} did not exist at ${shortSha(at.sha)}.`)
      : throughNonFolder(recall, path);
  }
  const [file] = (await locateFiles(history, [path], at)) as [FileAt];
  if (file.version === ABSENT) return absentFile(recall, path, changes);
  const finding = await showSource(recall, file, range);
  return {
    ...finding,
    notes: [`${path} did not exist at ${shortSha(at.sha)}: the file was then named ${file.path}.`, ...finding.notes],
  };
}

/** The files at the revision whose paths end in `name`, as candidates. */
export async function pathsEndingIn({ history, at }: Recall, name: string): Promise<Finding | undefined> {
  const paths = [...(await treeAt(history, at)).keys()].filter((path) => path.endsWith(`/${name}`));
  if (paths.length === 0) return undefined;
  const message = `${name} is no path from the root at ${shortSha(at.sha)}: ask again with one of these.`;
  const candidates = paths.map((path) => ({ name: path }));
  return choiceOf('ambiguous-name', message, candidates, paths);
}
