import { counted } from '../../src/common/counted.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import type { LinkOptions } from '../link/api.ts';
import { bindIndex } from '../scip/bind.ts';
import type { ScipIndex } from '../scip/decode.ts';
import { fitIndex, type IndexFit } from '../scip/fit.ts';
import type { Tree } from '../source/tree.ts';
import type { DigestRun } from './run.ts';

const PATHS_NAMED = 3;

function misfitsOf({ stale, absent }: IndexFit): string[] {
  const told = (paths: readonly string[], what: string): string[] => {
    const named = `${paths.slice(0, PATHS_NAMED).join(', ')}${paths.length > PATHS_NAMED ? ', …' : ''}`;
    return paths.length ? [`${counted(paths.length, 'file')} ${what} (${named})`] : [];
  };
  return [...told([...stale.keys()], 'that the commit has otherwise'), ...told(absent, 'that the commit lacks')];
}

/** Refuses an index of which no file fits the commit. What is ignored of the others is noted in the snapshot. */
export function scipBindings(
  { warnings }: DigestRun,
  indexes: readonly ScipIndex[],
  tree: Tree,
): LinkOptions['indexed'] {
  const fits = indexes.map((index) => fitIndex(index, tree));
  const unfit = fits.find(({ fitting }) => fitting.size === 0);
  if (unfit) {
    const cause = `--scip ${unfit.name} does not fit this commit: it has ${misfitsOf(unfit).join(' and ')}`;
    throw new EdgeplaneError('failure', `${cause}. Run the indexer on the commit that is digested.`);
  }
  return fits.map((fit) => (linkers) => {
    const { bindings, filled, corrected } = bindIndex(linkers, fit);
    const outcome = `bound ${counted(filled, 'open call')} and corrected ${corrected}`;
    warnings.push(`the SCIP index ${fit.name} fits ${counted(fit.fitting.size, 'file')}; it ${outcome}`);
    const ignored = misfitsOf(fit);
    return {
      bindings,
      notes: ignored.length ? [`The SCIP index ${fit.name} was ignored for ${ignored.join(' and ')}.`] : [],
    };
  });
}
