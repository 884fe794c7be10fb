import { checkAnswers } from '../setup/ask.ts';
import type { Setup } from '../setup/state.ts';
import { BYPASS_HINT, verbList } from './wording.ts';

/** The rule for a new session, once the graph has shown that it answers. */
export async function sessionRule(setup: Setup): Promise<string> {
  await checkAnswers(setup);
  return [
    'This repository has an Edgeplane code graph of its committed files. The rule here: the graph first, the shell last.',
    'One call to it does the work of several rounds of rg, grep, cat and sed. Uncommitted edits are not in it.',
    verbList(setup),
    ...(setup.hooks.includes('guard') ? [BYPASS_HINT] : []),
  ].join('\n');
}
