// Sums up each folder that holds source, with all that lies below it.
import { append, comparePaths, compareText, groupBy } from '../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import { type FolderSummary, OVERVIEW_SCHEMA } from '../../../src/format/code/overview.ts';
import type { Codebase, CodeFile } from '../code/codebase.ts';
import type { Database } from '../database/database.ts';
import { deflateJsonSync } from '../database/deflate.ts';
import { Print } from '../database/print.ts';
import { commandsIn } from './commands.ts';
import { Dependencies } from './dependencies.ts';
import { entryPointsIn, modelsIn, packagesIn } from './landmarks.ts';
import { languagesOf, sourceLanguage } from './languages.ts';
import { commonest, few, type Placed } from './lists.ts';
import { partsOf } from './parts.ts';
import { Readmes } from './readme.ts';
import { routeGroups, routesIn } from './routes.ts';

const GUIDE =
  /(?:^|\/)(?:architecture|design|overview|contributing|developing|development|hacking|agents|claude)\.(?:md|rst|adoc|txt)$/i;

/** Gives the items that lie at or below a folder, the shallowest first. */
function byFolder<T>(items: readonly Placed<T>[]): (folder: string) => T[] {
  const found = new Map<string, T[]>();
  const depths = items.map((placed) => ({ placed, folders: upFrom(folderOf(placed[0])) }));
  for (const { placed, folders } of depths.sort((a, b) => a.folders.length - b.folders.length))
    for (const folder of folders) append(found, folder, placed[1]);
  return (folder) => found.get(folder) ?? [];
}

/** The folder on a file's path that names its role, or else the first one below `folder`. */
function homeOf({ path }: CodeFile, folder: string): string {
  const start = folder ? folder.length + 1 : 0;
  const named = /^(?:[^/]+\/)??(?:tests?|specs?|e2e|examples?|docs?|vendor)(?=\/)|^[^/]+(?=\/)/.exec(path.slice(start));
  return named ? path.slice(0, start) + named[0] : path;
}

export async function writeOverview(db: Database, codebase: Codebase): Promise<void> {
  const all = [...codebase.files.values()];
  const sources = all.filter(sourceLanguage);
  const filesIn = byFolder(sources.map((file) => [file.path, file]));
  const dependencies = new Dependencies(codebase);
  const readmes = new Readmes(codebase);
  const packages = byFolder(packagesIn(codebase));
  const entryPoints = byFolder(entryPointsIn(codebase, db.groups));
  const routes = byFolder(routesIn(codebase));
  const models = byFolder(modelsIn(codebase));
  const manifests = commandsIn(codebase);
  const [commandsBelow, commandsAt] = [byFolder(manifests), groupBy(manifests, ([path]) => folderOf(path))];
  const guides = byFolder(
    all
      .filter(({ path, role }) => role !== 'copy' && role !== 'test' && GUIDE.test(path) && !path.includes('/skills/'))
      .map(({ path }) => [path, path]),
  );
  const projects = new Set([
    ...packages('').map(({ manifest }) => folderOf(manifest)),
    ...commandsAt.keys(),
    ...all.flatMap(({ path }) => (path.endsWith('/project.json') ? folderOf(path) : [])),
  ]);

  const summaryOf = (folder: string): FolderSummary => {
    const files = filesIn(folder).toSorted((a, b) => comparePaths(a.path, b.path));
    const roles = groupBy(files, ({ role }) => role);
    const main = roles.get('production') ?? files;
    const above = upFrom(folder).find((each) => commandsAt.has(each));
    const commands = commandsBelow(folder);
    return {
      readme: readmes.of(folder),
      languages: languagesOf(files.filter(({ role }) => role !== 'copy' || main === files)),
      packages: few(packages(folder), 30),
      parts: partsOf(main, { projects, dependencies, readmes }),
      ...dependencies.around(folder, main),
      aside: (['test', 'example', 'copy'] as const).flatMap((role) => {
        const own = main === files ? [] : (roles.get(role) ?? []);
        const folders = commonest(own.map((file) => homeOf(file, folder))).map(([home]) => home);
        return own.length ? { role, files: own.length, folders: few(folders, 4) } : [];
      }),
      entryPoints: few(entryPoints(folder), 20),
      routes: routeGroups(routes(folder)),
      models: few(models(folder), 40),
      commands: few(commands.length ? commands : (commandsAt.get(above ?? '') ?? []).map(([, each]) => each), 8),
      docs: few(guides(folder), 6),
    };
  };
  const folders = [...new Set(['', ...sources.flatMap(({ path }) => upFrom(folderOf(path)))])].sort(compareText);
  const summaries = new Map(folders.map((folder) => [folder, summaryOf(folder)]));
  const prints = new Map([...summaries].map(([folder, summary]) => [folder, new Print().json(summary).end()]));
  const { fresh, stale } = db.groups.byKey('overview', prints);
  await db.run(OVERVIEW_SCHEMA);
  await db.replace(['overview'], 'folder', stale);
  await db.insertBound(
    'overview',
    fresh.map((folder) => [folder, deflateJsonSync(summaries.get(folder))]),
  );
  await db.setMeta('overview', true);
}
