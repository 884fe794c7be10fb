import { HOOKS, type Hook, readSetup, type Setup } from '../setup/state.ts';
import { HOOK_EVENTS, type HookInput } from './events.ts';

const context = (text: string | undefined): object | undefined => (text ? { additionalContext: text } : undefined);

async function outputOf(
  hook: Hook,
  setup: Setup,
  input: HookInput,
  env: NodeJS.ProcessEnv,
): Promise<object | undefined> {
  if (hook === 'session') return context(await (await import('./session.ts')).sessionRule(setup));
  if (hook === 'prompt') {
    if (typeof input.prompt !== 'string') return undefined;
    const { frontLoad } = await import('./prompt.ts');
    return context(await frontLoad(setup, input.prompt, input.session_id));
  }
  const command = input.tool_input?.command;
  if (input.tool_name !== 'Bash' || typeof command !== 'string') return undefined;
  return (await import('./guard.ts')).guard(setup, command, input, env);
}

/** What a hook prints for an event in the repository at `root`, if anything. It rejects on any failure. */
export async function respond(root: string, input: HookInput, env: NodeJS.ProcessEnv): Promise<object | undefined> {
  const hook = HOOKS.find((each) => HOOK_EVENTS[each] === input.hook_event_name);
  const setup = readSetup(root);
  if (!hook || !setup?.hooks.includes(hook)) return undefined;
  if (env.EDGEPLANE_HOOKS && !env.EDGEPLANE_HOOKS.split(/[\s,]+/).includes(hook)) return undefined;
  const output = await outputOf(hook, setup, input, env);
  return output && { hookSpecificOutput: { hookEventName: input.hook_event_name, ...output } };
}
