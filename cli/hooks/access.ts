// The guard may send an agent only to tools that it can call. A hook is not told which those are, so this looks for signs
// that ours are out of reach. What leaves no sign is covered by the retry in guard.ts.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { readJson } from '../setup/state.ts';
import { type HookInput, LOCAL_SETTINGS, PERMISSION } from './events.ts';

interface Settings {
  permissions?: { allow?: string[]; ask?: string[]; deny?: string[] };
  disabledMcpjsonServers?: string[];
}

const namesUs = (rule: string): boolean => rule.startsWith(PERMISSION) || rule === 'mcp__*';

/** Claude Code's local, shared and user settings, in that order. */
export function claudeSettings(root: string, env: NodeJS.ProcessEnv): (Settings | undefined)[] {
  const user = join(env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json');
  const files = [join(root, LOCAL_SETTINGS), join(root, '.claude/settings.json'), user];
  return files.map((file) => readJson(file) as Settings | undefined);
}

function isForbidden(root: string, env: NodeJS.ProcessEnv): boolean {
  const all = claudeSettings(root, env);
  const allowed = all.some((each) => each?.permissions?.allow?.some((rule) => /^mcp__edgeplane(__\*)?$/.test(rule)));
  const refuses = ({ permissions: { ask = [], deny = [] } = {}, disabledMcpjsonServers }: Settings = {}): boolean =>
    [...ask, ...deny].some(namesUs) || Boolean(disabledMcpjsonServers?.includes('edgeplane'));
  return (all[0] !== undefined && !allowed) || all.some(refuses);
}

/** `.mcp.json` has lost the entry, or takes the token from a variable that the agent was started without. */
function isUnconfigured(root: string, env: NodeJS.ProcessEnv): boolean {
  const file = join(root, '.mcp.json');
  if (!existsSync(file)) return false;
  const text = readFileSync(file, 'utf8');
  return !text.includes('"edgeplane"') || (text.includes('{EDGEPLANE_TOKEN}') && !env.EDGEPLANE_TOKEN);
}

/** A transcript names the tools that the model was offered or has called. Flags such as --strict-mcp-config show only here. */
function isAbsentFrom(transcript: string | undefined): boolean {
  const bytes = transcript && existsSync(transcript) ? readFileSync(transcript) : undefined;
  return Boolean(bytes?.length) && !bytes?.includes(`"name":"${PERMISSION}__`);
}

/** A subagent has its own list of tools, which nothing shows to a hook. */
export const mayLackTools = (root: string, input: HookInput, env: NodeJS.ProcessEnv): boolean =>
  input.agent_id !== undefined ||
  isForbidden(root, env) ||
  isUnconfigured(root, env) ||
  isAbsentFrom(input.transcript_path);
