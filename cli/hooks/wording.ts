// The sentences that several hooks say to an agent.
import { offers, type Setup } from '../setup/state.ts';
import { PERMISSION } from './events.ts';

/** The values of EDGEPLANE_RAW that say why the graph cannot answer. */
export const REASONS = {
  git: 'it is about git itself',
  outside: 'the files are outside the commit',
  mine: 'you edited them',
  logs: 'they are logs or output',
  lag: 'the graph is behind',
};

const USES = {
  overview: 'what the repository or a folder is; ask it first where the code is new to you',
  explore: 'a question in words, or where to make a change, answered with the source',
  context: "a symbol's declaration, callers and callees",
  uses: 'every line that uses a symbol, a setting or any other name',
  search: 'a symbol whose name you do not know',
  grep: 'text in any committed file',
  snippet: 'the source of a symbol, a file or path:start-end',
  impact: 'what a change reaches',
  unused: 'the declarations that can be deleted',
  trace: 'the call path between two symbols',
  history: 'why a line is so (path:line), one commit, or those that changed a file or symbol',
};

export const toolName = (verb: string): string => `${PERMISSION}__${verb}`;

export const verbList = (setup: Setup): string =>
  Object.entries(USES)
    .filter(([verb]) => offers(setup, verb))
    .map(([verb, use]) => `- ${toolName(verb)}: ${use}`)
    .join('\n');

export const RETRY = 'If you lack those tools or they fall short, run the same command again and it passes.';

const reasons = Object.entries(REASONS).map(([name, meaning]) => `${name} (${meaning})`);
export const BYPASS_HINT = `Where the graph cannot answer, a command passes if it begins with EDGEPLANE_RAW= and the reason: ${reasons.join(', ')}.`;
