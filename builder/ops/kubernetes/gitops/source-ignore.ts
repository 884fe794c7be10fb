import ignore from 'ignore';
import { remembered } from '../../../../src/common/collections.ts';
import { folderOf } from '../../../../src/common/paths.ts';
import { type Repository, relativeTo, within } from '../../repository/repository.ts';
import type { Mapping } from '../../values/value.ts';
import { doubtObjects } from '../objects/doubt.ts';

/**
 * Flux leaves out of a source the files that a `.sourceignore` in any folder above them names, or the GitRepository's
 * own `ignore` (`stated`). Later rules outrank earlier ones, as in a `.gitignore`.
 */
export function doubtIgnoredObjects(repository: Repository, objects: readonly Mapping[], stated = ''): void {
  const matchers = new Map<string, ignore.Ignore>();
  const test = (rules: string, path: string): { ignored: boolean; unignored: boolean } => {
    const compile = (): ignore.Ignore => ignore({ ignorecase: false, allowRelativePaths: true }).add(rules);
    return remembered(matchers, rules, compile).test(path);
  };
  for (const object of objects) {
    const file = object.at?.file;
    if (!file) continue;
    const verdicts = [test(stated, file)];
    for (let folder = file; folder !== ''; ) {
      folder = folderOf(folder);
      const rules = repository.tree.text(within(folder, '.sourceignore'));
      if (rules) verdicts.push(test(rules, relativeTo(folder, file)));
    }
    if (verdicts.find((one) => one.ignored || one.unignored)?.ignored)
      doubtObjects([object], `Flux's source ignores ${file}`);
  }
}
