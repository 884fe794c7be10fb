import ignore from 'ignore';
import { folderOf } from '../../../../src/common/paths.ts';
import { type Repository, within } from '../../repository/repository.ts';
import type { Mapping } from '../../values/value.ts';
import { doubtObjects } from '../objects/doubt.ts';

/**
 * Flux leaves out of a source the files that a `.sourceignore` in any folder above them names, or the GitRepository's
 * own `ignore` (`stated`). Later rules outrank earlier ones, as in a `.gitignore`.
 */
export function doubtIgnoredObjects(repository: Repository, objects: readonly Mapping[], stated = ''): void {
  const matchers = new Map<string, ignore.Ignore>();
  const test = (rules: string, path: string): { ignored: boolean; unignored: boolean } => {
    const matcher = matchers.get(rules) ?? ignore({ ignorecase: false, allowRelativePaths: true }).add(rules);
    matchers.set(rules, matcher);
    return matcher.test(path);
  };
  for (const object of objects) {
    const file = object.at?.file;
    if (!file) continue;
    const verdicts = [test(stated, file)];
    for (let folder = file; folder !== ''; ) {
      folder = folderOf(folder);
      const rules = repository.tree.text(within(folder, '.sourceignore'));
      if (rules) verdicts.push(test(rules, file.slice(folder ? folder.length + 1 : 0)));
    }
    if (verdicts.find((one) => one.ignored || one.unignored)?.ignored)
      doubtObjects([object], `Flux's source ignores ${file}`);
  }
}
