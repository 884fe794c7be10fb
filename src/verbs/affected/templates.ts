// A template is code: a change to it leads to whatever renders or includes it.
import { oneLine } from '../../answer/rows.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { readLinks } from '../../snapshot/code/edges.ts';
import { readFiles } from '../../snapshot/code/files.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';

const FILES_NAMED = 5;

/** Of files that have nodes, the pages, and those that only a template engine reads. */
export async function templatesAmong(snapshot: Snapshot, paths: readonly string[]): Promise<Set<string>> {
  const files = await readFiles(snapshot, paths);
  return new Set(paths.filter((path, i) => /\.(?:html?|cshtml|razor)$/i.test(path) || !files[i]?.language));
}

/** Names the changed templates that nothing is known to render, since their tests are then missing from the answer. */
export async function unrenderedNote(snapshot: Snapshot, seeds: readonly CodeNode[]): Promise<string[]> {
  // A Blazor component is used as a class, and not as a file.
  const modules = seeds.filter(({ label, file }) => label === 'Module' && !/\.razor$/i.test(file ?? ''));
  const templates = await templatesAmong(
    snapshot,
    modules.map(({ file }) => file ?? ''),
  );
  const changed = modules.filter(({ file }) => templates.has(file ?? ''));
  const links = await readLinks(
    snapshot,
    changed.map(({ id }) => id),
    'in',
    ['RENDERS', 'REFERENCES'],
  );
  const rendered = new Set(links.map(({ dst }) => dst));
  const paths = changed.flatMap(({ id, file }) => (rendered.has(id) ? [] : oneLine(file ?? '')));
  const rest = paths.length > FILES_NAMED ? ` or ${paths.length - FILES_NAMED} more` : '';
  const named = `${paths.slice(0, FILES_NAMED).join(', ')}${rest}`;
  return paths.length
    ? [`No code is known to render ${named}. A framework or a computed name may, so tests may be missing.`]
    : [];
}
