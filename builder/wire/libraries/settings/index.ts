import { remembered } from '../../../../src/common/collections.ts';
import type { Unit } from '../../../link/api.ts';
import type { Tree } from '../../../source/tree.ts';
import { dotnetSettings } from './dotnet.ts';
import { cEnvironment } from './environment.ts';
import { goSettings } from './go.ts';
import { nestSettings } from './nest.ts';
import { phpSettings } from './php.ts';
import { pythonSettings } from './python.ts';
import { rubySettings } from './ruby.ts';
import type { SettingSource } from './source.ts';
import { springSettings } from './spring.ts';

const SOURCES: Record<string, (tree: Tree) => SettingSource> = {
  java: springSettings,
  kotlin: springSettings,
  csharp: dotnetSettings,
  python: pythonSettings,
  go: goSettings,
  php: () => phpSettings,
  ruby: () => rubySettings,
  typescript: nestSettings,
  c: () => cEnvironment,
  cpp: () => cEnvironment,
};

const known = new WeakMap<Tree, Map<string, SettingSource>>();

/** The configuration that the code in a file reads. Its files are parsed when a key is first asked for. */
export function settingsFor(tree: Tree, { language: { name } }: Unit): SettingSource {
  const sources = known.get(tree) ?? new Map<string, SettingSource>();
  known.set(tree, sources);
  return remembered(sources, name, () => SOURCES[name]?.(tree) ?? {});
}
