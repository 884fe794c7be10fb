import { updateCatalog } from '../../builder/publish/store.ts';
import { storeScope, storeSource } from '../../cli/common/source.ts';
import { verbs } from '../../src/verbs/index.ts';
import { digestDir } from '../support/digest.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';

const cache = scratch();

/** Digests each set of files as a plane of one store. With `git`, as a repository, which costs more than a folder. */
export async function storeOf(planes, { store = scratch(), git = false } = {}) {
  for (const [plane, files] of Object.entries(planes)) {
    const dir = git ? repository(files, plane).dir : scratch();
    if (!git) writeFiles(dir, files);
    await digestDir(dir, { store, plane, cache, checker: false });
  }
  return store;
}

/** Sets a plane's attachments: names, or whole entries. */
export const attach = (store, plane, ...others) =>
  updateCatalog(store, plane, (catalog) => ({
    ...catalog,
    attachments: others.map((other) => (typeof other === 'string' ? { name: other } : other)),
  }));

/** Asks a verb in this process, and resolves with the parsed JSON or the text. */
export async function askIn(store, plane, name, input = {}, format = 'json') {
  const verb = verbs.find((each) => each.name === name);
  const { body } = await storeSource(await storeScope(store)).ask(verb, plane, input, format);
  return format === 'json' ? JSON.parse(body) : body;
}

/** `plane key [TYPE]` for each dependent in an answer of `impact`. */
export const dependentsOf = ({ across }) =>
  across.planes.flatMap(({ plane, dependents }) => dependents.map(({ key, type }) => `${plane} ${key} [${type}]`));
