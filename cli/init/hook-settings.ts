import { isDeepStrictEqual } from 'node:util';
import { assetPath } from '../../builder/assets.ts';
import { messageOf } from '../../src/errors.ts';
import { HOOK_EVENTS } from '../hooks/events.ts';
import { HOOKS, type Hook, type Setup } from '../setup/state.ts';
import type { Say } from './configs.ts';
import { type Path, valueAt } from './format.ts';
import { json } from './json.ts';
import type { Workspace } from './workspace.ts';

const SETTINGS = '.claude/settings.local.json';
/** Its name is also how Edgeplane's hooks are told from the user's. */
const SCRIPT = 'edgeplane-hook.cjs';
const TIMEOUT_SECONDS = 15;

export const shellWord = (text: string): string =>
  /^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

function handlerFor({ root, url }: Setup): object {
  // Node reads that file of certificates as it starts, which takes longer than the hook.
  const quick = url.startsWith('https:') ? '' : 'NODE_EXTRA_CA_CERTS= ';
  const command = [process.execPath, assetPath(SCRIPT), root].map(shellWord).join(' ');
  // Once Node or Edgeplane has moved, the agent must still go on in silence.
  return { type: 'command', command: `${quick}${command} 2>/dev/null || true`, timeout: TIMEOUT_SECONDS };
}

const listAt = (config: unknown, path: Path): unknown[] => [valueAt(config, path)].filter(Array.isArray).flat();

/** Where Edgeplane's handlers of an event are: the whole group, unless the user has put one of their own in it. */
function placesOf(config: unknown, event: string): Path[] {
  return listAt(config, ['hooks', event]).flatMap((group, i) => {
    const handlers = listAt(group, ['hooks']);
    const ours = handlers.flatMap((each, j) => (String(valueAt(each, ['command'])).includes(SCRIPT) ? [j] : []));
    if (ours.length && ours.length === handlers.length) return [['hooks', event, i]];
    return ours.map((j) => ['hooks', event, i, 'hooks', j]);
  });
}

function withHook(text: string, hook: Hook, handler: object | undefined): string {
  const event = HOOK_EVENTS[hook];
  const group = handler && { ...(hook === 'guard' && { matcher: 'Bash' }), hooks: [handler] };
  const config = json.parse(text);
  const places = placesOf(config, event);
  if (group && places.length === 1 && isDeepStrictEqual(valueAt(config, places[0] ?? []), group)) return text;
  const cleared = places.reduceRight(json.remove, text);
  return group
    ? json.set(cleared, ['hooks', event, listAt(json.parse(cleared), ['hooks', event]).length], group)
    : cleared;
}

/** Leaves exactly a set-up's hooks, or none, in Claude Code's local settings, and tells whether that could be done. */
export async function setHooks(workspace: Workspace, setup: Setup | undefined, say: Say): Promise<boolean> {
  const hooks = setup?.hooks ?? [];
  try {
    const before = workspace.read(SETTINGS);
    if (hooks.length === 0 && !before.includes(SCRIPT)) return true;
    const handler = setup && handlerFor(setup);
    const text = HOOKS.reduce((so, hook) => withHook(so, hook, hooks.includes(hook) ? handler : undefined), before);
    if (hooks.length) {
      await workspace.makePrivate(SETTINGS);
      workspace.write(SETTINGS, text);
    } else workspace.release(SETTINGS, text);
    say('hooks', hooks.length ? `${SETTINGS} (${hooks.join(', ')})` : `removed from ${SETTINGS}`);
    return true;
  } catch (error) {
    say('hooks', `${SETTINGS} was left alone: ${messageOf(error)}`);
    return false;
  }
}
