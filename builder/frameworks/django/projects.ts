// A tree may hold several Django projects, each under its own `manage.py`. This file tells them apart, and finds the
// modules that `django.conf.settings` stands for in each.
import { folderOf } from '../../../src/common/paths.ts';
import { Space } from '../../facts/facts.ts';
import { isGuess, type Linker, symbolValue, type Unit, unionOf, type Value } from '../../link/api.ts';
import type { Tree } from '../../source/tree.ts';

/** The files in which a project names its settings module. */
const NAMES_SETTINGS =
  /(?:^|\/)(?:(?:manage|[aw]sgi|celery\w*|conftest|runtests)\.py|Dockerfile|[\w.-]+\.(?:ini|cfg|toml))$/;
const SETTINGS_MODULE = /(?:DJANGO_SETTINGS_MODULE|--ds)["'\]\s,=]+([a-z_][\w.]*)/gi;

export class Projects {
  private readonly roots: string[];
  private readonly modules = new Map<string, Unit[]>();

  constructor(
    private readonly linker: Linker,
    private readonly tree: Tree,
  ) {
    const scripts = tree.paths.filter((path) => /(?:^|\/)manage\.py$/.test(path));
    this.roots = scripts.map((path) => path.slice(0, -'manage.py'.length)).sort((a, b) => b.length - a.length);
  }

  /** Keeps what lies in the same project as `from`. If nothing does, as for a shared application, it keeps all. */
  nearest<T>(items: readonly T[], unitOf: (item: T) => Unit, from: Unit): readonly T[] {
    const own = items.filter((item) => this.rootOf(unitOf(item)) === this.rootOf(from));
    return own.length ? own : items;
  }

  /** A setting's declaration. Where the modules for several environments each have their own, it is one of several. */
  setting(name: string, from: Unit): Value | undefined {
    if (name !== name.toUpperCase()) return undefined;
    const { linker } = this;
    const all = () => [...this.nearest(this.settingsModules(from), (unit) => unit, from)];
    const found = linker.remembered(this.modules, this.rootOf(from), all).flatMap((unit) => {
      const member = linker.members.find(symbolValue(linker, unit.module), name, Space.any, from);
      return member && !isGuess(member) ? member : [];
    });
    return found.length ? unionOf(found) : undefined;
  }

  /** The paths that decide which project a file is in, and which modules hold its settings. */
  layout(): string[] {
    return this.tree.paths.filter((path) => NAMES_SETTINGS.test(path) || path.includes('settings'));
  }

  private rootOf({ path }: Unit): string {
    return this.roots.find((root) => path.startsWith(root)) ?? '';
  }

  /** The modules that are named as the settings, and those that the environment could name in their place. */
  private settingsModules(from: Unit): Unit[] {
    const { linker, tree } = this;
    const named = new Set<Unit>();
    for (const path of tree.paths.filter((each) => NAMES_SETTINGS.test(each))) {
      const namer = linker.unit(path) ?? linker.unit(path.replace(/[^/]+$/, 'manage.py')) ?? from;
      for (const [, name = ''] of (tree.text(path) ?? '').matchAll(SETTINGS_MODULE)) {
        const module = from.semantics.module(name, namer);
        if (module.kind === 'module' && module.parts[0]) named.add(module.parts[0].unit);
      }
    }
    const packages = new Set([...named].map(({ path }) => folderOf(path)).filter((path) => /settings$/.test(path)));
    const isVariant = (unit: Unit): boolean =>
      /settings[^/]*(?:\/[^/]+)?$/.test(unit.path) &&
      (unit.facts.scopes[0]?.opens ?? []).some((id) => {
        const source = linker.evaluate(unit, id);
        return source.kind === 'module' && source.parts.some((part) => named.has(part.unit));
      });
    return linker.units.filter(
      (unit) => !unit.library && (named.has(unit) || packages.has(folderOf(unit.path)) || isVariant(unit)),
    );
  }
}
