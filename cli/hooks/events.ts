import type { Hook } from '../setup/state.ts';

/** The event of Claude Code that runs each hook. */
export const HOOK_EVENTS: Record<Hook, string> = {
  session: 'SessionStart',
  guard: 'PreToolUse',
  prompt: 'UserPromptSubmit',
};

/** What Claude Code writes to a hook's stdin. */
export interface HookInput {
  hook_event_name?: string;
  session_id?: string;
  cwd?: string;
  tool_name?: string;
  tool_input?: { command?: unknown };
  prompt?: unknown;
}
