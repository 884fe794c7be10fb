import { functionsIn } from '../../ops/stacks/model.ts';
import type { Source } from './clue.ts';

/** The cloud functions that are packed from one folder are one service. */
export const functions: Source = ({ stacks }) =>
  functionsIn(stacks).map(({ folder, file, name }) => ({ folder, file, workload: name }));
