import { groupBy, remembered } from '../../../../src/common/collections.ts';
import { variableNamed, withDefault } from '../../../flow/defaults.ts';
import { ABSENT, concat, each, either, slice, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Unit } from '../../../link/api.ts';
import type { Tree } from '../../../source/tree.ts';
import { deployedOf, type Keys, relaxed, settingOf, yamlKeys } from './files.ts';

const FILE =
  /^(.*\/)?src\/main\/resources\/(?:config\/|META-INF\/)?(?:application|bootstrap|microprofile-config)(?:-([\w-]+))?\.(ya?ml|properties)$/;
const SERVED = /^(?!.*src\/test\/).*config.*\/([\w-]+)\.(?:ya?ml|properties)$/;
const PROFILE_KEYS = ['spring.config.activate.onprofile', 'spring.profiles'];
const PLACEHOLDER = /\$\{([^{}:]*)(?::((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*))?\}|#\{(?:[^{}]|\{[^{}]*\})*\}/;
const MAX_DEPTH = 4;

/** A module's properties by profile. The default profile is the empty string. */
type Profiles = Map<string, Keys>;

const propertyKeys = (source: string): Keys[] =>
  source.split(/^[#!]---\s*$/m).map((document) => {
    const lines = [...document.matchAll(/^[ \t]*([\w.[\]/"-]+)[ \t]*[=: ][ \t]*(.*?)[ \t]*$/gm)];
    return new Map(lines.map(([, key = '', value = '']) => [relaxed(key), value.replace(/\\([:=])/g, '$1')]));
  });

function read(tree: Tree, paths: readonly string[], profiles: Profiles = new Map()): Profiles {
  const isProperties = (path: string): boolean => path.endsWith('.properties');
  // A .properties file outranks a YAML one.
  for (const path of paths.toSorted((a, b) => Number(isProperties(a)) - Number(isProperties(b)))) {
    for (const keys of (isProperties(path) ? propertyKeys : yamlKeys)(tree.text(path) ?? '')) {
      const profile = PROFILE_KEYS.map((key) => keys.get(key)).find(Boolean) ?? FILE.exec(path)?.[2] ?? '';
      if (/test/i.test(profile)) continue;
      const known = remembered(profiles, profile === 'default' ? '' : profile, (): Keys => new Map());
      for (const [key, value] of keys) known.set(key, value);
    }
  }
  return profiles;
}

/** The folder of the Maven or Gradle module that a file lies in. */
export const moduleOf = ({ path }: Pick<Unit, 'path'>): string => /^(.*?\/)??src\/(?=main|test)/.exec(path)?.[1] ?? '';

/**
 * The application.properties, application.yml and microprofile-config.properties of each JVM module. They are read as the default profile states them,
 * or, with `deployed`, as variables that a deployment may set and whose defaults come from every profile.
 */
export class Properties {
  private readonly modules = new Map<string, Profiles>();
  private served: Map<string, string[]> | undefined;
  private files: Map<string, string[]> | undefined;

  constructor(
    private readonly tree: Tree,
    private readonly deployed = false,
  ) {}

  /** Undefined where no file states the key. */
  get(unit: Unit, key: string, depth = 0): Val | undefined {
    const profiles = this.profilesOf(moduleOf(unit));
    const read = this.deployed ? [...profiles.values()] : [profiles.get('')];
    const stated = deployedOf(read.flatMap((keys) => keys?.get(relaxed(key)) ?? []));
    if (stated.length === 0 || depth > MAX_DEPTH) return undefined;
    const value = either(stated.map((each) => this.fill(unit, text(each), depth + 1)));
    return this.deployed ? settingOf(key, value) : value;
  }

  /** A key's value, with `fallback` for where no file states it. */
  read(unit: Unit, key: string, fallback: () => Val = () => ABSENT, depth = 0): Val {
    const stated = this.get(unit, key, depth);
    if (stated || !this.deployed)
      return stated ?? fallback().map((item) => (item.kind === 'none' ? { kind: 'hole' } : item));
    return withDefault(/^[A-Z\d_]+$/.test(key) ? variableNamed(text(key)) : settingOf(key, []), fallback);
  }

  /** Replaces each `${key:default}`. An expression, `#{…}`, runs code and is unknown. */
  fill(unit: Unit, value: Val, depth = 0): Val {
    return each(value, (item) => {
      const found = item.kind === 'text' && PLACEHOLDER.exec(item.text);
      if (!found) return [item];
      const [whole, key, fallback] = found;
      const otherwise = (): Val => (fallback === undefined ? ABSENT : this.fill(unit, text(fallback), depth + 1));
      const filled = key === undefined ? UNKNOWN : this.read(unit, key.trim(), otherwise, depth);
      if (whole === item.text) return filled;
      const rest = this.fill(unit, [slice(item, found.index + whole.length)], depth);
      return concat([slice(item, 0, found.index)], filled, rest);
    });
  }

  private profilesOf(module: string): Profiles {
    this.files ??= groupBy(
      this.tree.paths.filter((path) => FILE.test(path)),
      (path) => FILE.exec(path)?.[1] ?? '',
    );
    return remembered(this.modules, module, () => {
      const own = read(this.tree, this.files?.get(module) ?? []);
      // A configuration server gives an application the file of its name, which outranks the application's own.
      const name = own.get('')?.get('spring.application.name');
      this.served ??= groupBy(
        this.tree.paths.filter((path) => SERVED.test(path)),
        (path) => SERVED.exec(path)?.[1] ?? '',
      );
      return read(this.tree, (name && this.served.get(name)) || [], own);
    });
  }
}
