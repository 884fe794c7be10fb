import { join } from 'node:path';
import { offers, readJson, replaceFile, type Setup, stateFolder } from '../setup/state.ts';
import { parseCommandLine } from './shell.ts';
import { HATCH, REASONS, verbList } from './wording.ts';

const NAG_EVERY = 25;

/** Counts a use of the bare hatch, and tells whether it is one to stop at. The retry of that command is not counted. */
function isDue(setup: Setup, command: string, env: NodeJS.ProcessEnv): boolean {
  const file = join(stateFolder(setup.root), 'raw.json');
  const { uses = 0, stopped } = (readJson(file) ?? {}) as { uses?: number; stopped?: string };
  const every = /^\d+$/.test(env.EDGEPLANE_NAG_EVERY ?? '') ? Number(env.EDGEPLANE_NAG_EVERY) : NAG_EVERY;
  const retry = stopped === command;
  const due = !retry && (uses + 1) % every === 0;
  replaceFile(file, JSON.stringify({ uses: retry ? uses : uses + 1, stopped: due ? command : undefined }));
  return due;
}

/** Why a shell command should not run, if the graph answers instead. It rejects on any failure. */
export async function guard(
  setup: Setup,
  command: string,
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  const { hatch, reads } = parseCommandLine(command, cwd);
  if (hatch !== undefined && Object.hasOwn(REASONS, hatch)) return undefined;
  if (hatch === '1') {
    if (!isDue(setup, command, env)) return undefined;
    await (await import('../setup/ask.ts')).checkAnswers(setup);
    const reminder = 'EDGEPLANE_RAW=1 is in frequent use. The graph answers most searches and reads in one call:';
    return [reminder, verbList(setup), HATCH, 'Run the same command again and it passes.'].join('\n');
  }
  const offered = reads.filter(({ search }) => offers(setup, search ? 'grep' : 'snippet'));
  // Most commands end here, having loaded nothing for the network or for git.
  const advice = offered.length ? await (await import('./instead.ts')).instead(setup, offered) : [];
  return advice.length ? ['Not run: the code graph answers this.', ...advice, HATCH].join('\n') : undefined;
}
