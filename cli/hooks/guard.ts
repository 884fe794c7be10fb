import { join } from 'node:path';
import { offers, readJson, replaceFile, type Setup, stateFolder } from '../setup/state.ts';
import type { HookInput } from './events.ts';
import { type CommandLine, parseCommandLine } from './shell.ts';
import { BYPASS_HINT, REASONS, RETRY, verbList } from './wording.ts';

const NAG_EVERY = 25;

/** Counts a use of the bare bypass, and tells whether it is one to stop at. The retry of that command is not counted. */
function isDue(setup: Setup, command: string, env: NodeJS.ProcessEnv): boolean {
  const file = join(stateFolder(setup.root), 'raw.json');
  const { uses = 0, stopped } = (readJson(file) ?? {}) as { uses?: number; stopped?: string };
  const every = /^\d+$/.test(env.EDGEPLANE_NAG_EVERY ?? '') ? Number(env.EDGEPLANE_NAG_EVERY) : NAG_EVERY;
  const retry = stopped === command;
  const due = !retry && (uses + 1) % every === 0;
  replaceFile(file, JSON.stringify({ uses: retry ? uses : uses + 1, stopped: due ? command : undefined }));
  return due;
}

/** Why a shell command should not run, if the graph answers instead. */
async function objection(
  setup: Setup,
  { bypass, reads, plain }: CommandLine,
  input: HookInput,
  env: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  if (bypass !== undefined && Object.hasOwn(REASONS, bypass)) return undefined;
  const answerable = reads.length > 0 && reads.every(({ search }) => offers(setup, search ? 'grep' : 'snippet'));
  // Most commands end here, having loaded nothing for the network or for git.
  if (bypass === '1' ? !isDue(setup, plain, env) : !answerable) return undefined;
  if ((await import('./access.ts')).mayLackTools(setup.root, input, env)) return undefined;
  if (bypass === '1') {
    await (await import('../setup/ask.ts')).checkAnswers(setup);
    const reminder = 'EDGEPLANE_RAW=1 is in frequent use. The graph answers most searches and reads in one call:';
    return [reminder, verbList(setup), BYPASS_HINT, RETRY].join('\n');
  }
  const advice = await (await import('./advice.ts')).adviceFor(setup, reads);
  if (advice.length === 0 || !(await import('./stops.ts')).isFirstStop(setup, input.session_id, plain))
    return undefined;
  return ['Not run: the code graph answers this.', ...advice, RETRY, BYPASS_HINT].join('\n');
}

/**
 * The hook's output for a shell command. It never says `allow`, which would skip the user's own permission rules. It does
 * take the bypass off a command that passes, since Claude Code asks for approval of any command behind a variable.
 */
export async function guard(
  setup: Setup,
  command: string,
  input: HookInput,
  env: NodeJS.ProcessEnv,
): Promise<object | undefined> {
  const line = parseCommandLine(command, input.cwd ?? setup.root);
  // A guard that fails lets the command pass, and that must include taking the bypass off.
  const reason = await objection(setup, line, input, env).catch((error: unknown) => {
    if (line.plain === command) throw error;
  });
  if (reason) return { permissionDecision: 'deny', permissionDecisionReason: reason };
  return line.plain === command ? undefined : { updatedInput: { ...input.tool_input, command: line.plain } };
}
