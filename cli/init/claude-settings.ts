import { isDeepStrictEqual } from 'node:util';
import { assetPath } from '../../builder/common/assets.ts';
import { SERVER_NAME } from '../../src/common/agent-clients.ts';
import { messageOf } from '../../src/common/errors.ts';
import { HOOK_EVENTS, LOCAL_SETTINGS, PERMISSION } from '../hooks/events.ts';
import { HOOKS, type Hook, type Setup } from '../setup/state.ts';
import type { Say } from './configs.ts';
import { type Path, valueAt } from './format.ts';
import { json } from './json.ts';
import type { Workspace } from './workspace.ts';

/** The item that each list needs. Without them Claude Code asks before it starts the server or calls a tool; headless, it refuses. */
const GRANTS = { enabledMcpjsonServers: SERVER_NAME, 'permissions.allow': PERMISSION };
/** The hook's script. Its name is also how Edgeplane's hooks are told from the user's. */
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

/** Adds what is missing of the grants, or takes out those that were added. `granted` is kept up to date. */
function withGrants(text: string, wanted: boolean, granted: Set<string>): string {
  return Object.entries(GRANTS).reduce((so, [list, item]) => {
    const path = list.split('.');
    const items = listAt(json.parse(so), path);
    const at = items.indexOf(item);
    if (!wanted) return granted.delete(list) && at >= 0 ? json.remove(so, [...path, at]) : so;
    if (at >= 0) return so;
    granted.add(list);
    return json.set(so, [...path, items.length], item);
  }, text);
}

/**
 * Leaves exactly a set-up's hooks, or none, in Claude Code's local settings, and tells whether that could be done. The
 * tools are permitted if `connected`, which says that the server named edgeplane in `.mcp.json` is this set-up's.
 */
export async function setClaudeSettings(
  workspace: Workspace,
  setup: Setup | undefined,
  connected: boolean,
  say: Say,
): Promise<boolean> {
  const hooks = (setup?.hooks ?? []).filter((hook) => connected || hook === 'prompt');
  const granted = new Set(workspace.touched.find(({ path }) => path === LOCAL_SETTINGS)?.granted);
  const wanted = connected || hooks.length > 0;
  try {
    const before = workspace.read(LOCAL_SETTINGS);
    if (!wanted && granted.size === 0 && !before.includes(SCRIPT)) return true;
    const handler = setup && handlerFor(setup);
    const hooked = HOOKS.reduce((so, hook) => withHook(so, hook, hooks.includes(hook) ? handler : undefined), before);
    const text = withGrants(hooked, connected, granted);
    if (wanted) {
      await workspace.makePrivate(LOCAL_SETTINGS);
      workspace.write(LOCAL_SETTINGS, text);
      workspace.noted(LOCAL_SETTINGS).granted = [...granted];
    } else workspace.release(LOCAL_SETTINGS, text);
    const held = `${hooks.join(', ') || 'none'}${connected ? '; the tools need no approval' : ''}`;
    say('hooks', wanted ? `${LOCAL_SETTINGS} (${held})` : `removed from ${LOCAL_SETTINGS}`);
    return true;
  } catch (error) {
    say('hooks', `${LOCAL_SETTINGS} was left alone: ${messageOf(error)}`);
    return false;
  }
}
