// Django's and Jinja's templates. Each is read once for every context that reaches it, from a view or through an
// `include`, so a partial that serves two models uses the members of both.
import { posix } from 'node:path';
import { groupBy } from '../../../src/common/collections.ts';
import { importsOf } from '../../facts/packed.ts';
import type { StartFramework, TemplateUse, Unit } from '../../link/api.ts';
import { type Library, Tags } from './jinja-tags.ts';
import { Views } from './jinja-views.ts';
import { type Context, Readings, Template } from './template.ts';
import { NO_TEMPLATE, onlyFor, projectOf } from './written.ts';

const IN_FOLDER = /(?:^|\/)(?:templates|jinja2)\/(?!.*\.py$)/;
const JINJA = /(?:^|\/)jinja2\/|\.(?:j2|jinja2?)$/;
const PAGE = /\.(?:html?|j2|jinja2?)$/;

export const start: StartFramework = (linker, tree) => ({
  templates() {
    const uses: TemplateUse[] = [];
    const paths = tree.paths.filter((path) => IN_FOLDER.test(path) || PAGE.test(path));
    const units = linker.units.filter(({ library }) => !library);
    const [unit] = units;
    if (!unit || paths.length === 0) return uses;
    const byName = groupBy(paths, (path) => posix.basename(path));
    const views = new Views(linker);
    const hasDjango = units.some(({ facts }) => importsOf(facts).some((name) => /^django\b/.test(name)));
    const readings = new Readings();

    function find(name: string, from: string): string | undefined {
      if (/^\.\.?\//.test(name)) return [posix.join(posix.dirname(from), name)].find((path) => tree.has(path));
      const ending = (byName.get(posix.basename(name)) ?? []).filter((path) => `/${path}`.endsWith(`/${name}`));
      // A folder of another name may be a root, but one inside `templates` is a part of the template's name.
      const isRooted = (path: string): boolean => /(?:^|\/)(?:templates|jinja2)\/$/.test(path.slice(0, -name.length));
      const rooted = ending.filter(isRooted);
      const elsewhere = ending.filter((path) => !IN_FOLDER.test(path) && /templates?\//i.test(path));
      return onlyFor(tree, from, rooted.length ? rooted : elsewhere);
    }

    function libraryFor(path: string, all: Map<Unit, Library>, fits: (file: string) => boolean): Library {
      const fitting = [...all].filter(([{ path: file }]) => fits(file));
      const own = fitting.filter(([{ path: file }]) => projectOf(tree, file) === projectOf(tree, path));
      return new Map((own.length || fitting.length > 1 ? own : fitting).flatMap(([, library]) => [...library]));
    }

    function read(path: string, context: Context, isJinja = !hasDjango || JINJA.test(path)): void {
      if (!unit || !readings.isNew(path, context)) return;
      const template = new Template(linker, unit, path, tree.text(path) ?? '', uses);
      const isModule = (file: string, name: string): boolean => `/${file}`.endsWith(`/${name.replaceAll('.', '/')}.py`);
      const builtIn = isJinja
        ? libraryFor(path, views.globals, () => true)
        : libraryFor(path, views.libraries, (file) => views.builtIns.some((name) => isModule(file, name)));
      const load = (name: string): Library =>
        libraryFor(path, views.libraries, (file) => isModule(file, `templatetags.${name}`));
      const include = (name: string, at: number, given: Context): void => {
        const found = find(name, path);
        template.add('RENDERS', name, at, found ?? NO_TEMPLATE);
        if (found) read(found, given, isJinja);
      };
      new Tags(template, { isJinja, builtIn, load, include }, new Map(context)).read();
    }

    for (const { from, line, name, context, isJinja } of views.renders) {
      const path = find(name, from.unit.path);
      if (path || isJinja !== undefined) uses.push({ kind: 'RENDERS', from, to: path ?? NO_TEMPLATE, line, name });
      if (path) read(path, context, isJinja);
    }
    for (const path of paths) {
      // Go and Helm keep templates in such folders too, and neither writes `{%`.
      const isOurs = (IN_FOLDER.test(path) || JINJA.test(path)) && tree.text(path)?.includes('{%');
      if (isOurs && !readings.has(path)) read(path, new Map());
    }
    return uses;
  },
});
