import type { Hook } from '../setup/state.ts';

/** The event of Claude Code that runs each hook. */
export const HOOK_EVENTS: Record<Hook, string> = {
  session: 'SessionStart',
  guard: 'PreToolUse',
  prompt: 'UserPromptSubmit',
};

/** Where `init` puts the hooks and the permission. */
export const LOCAL_SETTINGS = '.claude/settings.local.json';

/** The permission rule that covers all of Edgeplane's tools. Each tool's name begins with it. */
export const PERMISSION = 'mcp__edgeplane';

/** What Claude Code writes to a hook's stdin. */
export interface HookInput {
  hook_event_name?: string;
  session_id?: string;
  transcript_path?: string;
  /** The id of the subagent that caused the event, if one did. */
  agent_id?: string;
  cwd?: string;
  tool_name?: string;
  tool_input?: { command?: unknown };
  prompt?: unknown;
}
