import { isDeepStrictEqual } from 'node:util';
import { CLIENTS, type Client, entryOf, SERVER_NAME } from '../../src/common/agent-clients.ts';
import { messageOf } from '../../src/common/errors.ts';
import { mcpUrl, type Setup } from '../setup/state.ts';
import { type Format, valueAt } from './format.ts';
import { json } from './json.ts';
import { toml } from './toml.ts';
import type { Workspace } from './workspace.ts';

/** Prints one row of the report. */
export type Say = (label: string, text: string) => void;

export type Outcome = 'literal' | 'environment' | 'left alone';

const formatOf = (path: string): Format => (path.endsWith('.toml') ? toml : json);

async function configure(
  workspace: Workspace,
  setup: Setup,
  client: Client,
  path: string,
  trusted: boolean,
): Promise<Outcome> {
  const [format, text] = [formatOf(path), workspace.read(path)];
  const config = format.parse(text);
  const at = [...client.at(config), SERVER_NAME];
  const literal = setup.token !== undefined && (await workspace.makePrivate(path));
  if (!literal && !client.fromEnvironment) {
    // A file that has been un-ignored since must lose its token.
    const holdsToken = setup.token !== undefined && text.includes(setup.token);
    if (holdsToken) workspace.release(path, format.remove(text, at));
    throw new Error(`${client.name} takes only the token itself, which needs a token and a file that git ignores`);
  }
  const earlier = valueAt(config, at);
  const entry = entryOf(client, mcpUrl(setup), literal ? setup.token : undefined, earlier);
  if (!trusted) delete entry.trust;
  const same = earlier !== undefined && isDeepStrictEqual(JSON.parse(JSON.stringify(earlier)), entry);
  workspace.write(path, same ? text : format.set(text, at, entry), literal);
  return literal ? 'literal' : 'environment';
}

/** Configures each client that is used here or was asked for, and gives the outcomes by id. A file that cannot be edited stops no other. */
export async function configureClients(
  workspace: Workspace,
  setup: Setup,
  asked: readonly string[],
  say: Say,
  trusted = true,
): Promise<Map<string, Outcome>> {
  const outcomes = new Map<string, Outcome>();
  for (const client of CLIENTS) {
    const { id, name, markers, files, next } = client;
    if (markers.length && !asked.includes(id) && !markers.some((marker) => workspace.has(marker))) continue;
    const path = files.find((file) => workspace.has(file)) ?? files[0];
    try {
      const outcome = await configure(workspace, setup, client, path, trusted);
      const token = outcome === 'literal' ? 'holds the token; git ignores it' : 'reads $EDGEPLANE_TOKEN';
      say(name, `${path} (${token})${next ? `: ${next}` : ''}`);
      outcomes.set(id, outcome);
    } catch (error) {
      say(name, `${path} was left alone: ${messageOf(error)}`);
      outcomes.set(id, 'left alone');
    }
  }
  return outcomes;
}

/** Takes the entry out of every client's file, and tells whether that could be done. */
export function releaseClients(workspace: Workspace, say: Say): boolean {
  let whole = true;
  for (const { name, files, at } of CLIENTS) {
    for (const path of files) {
      const noted = workspace.touched.some((each) => each.path === path);
      try {
        const [format, text] = [formatOf(path), workspace.read(path)];
        if (!noted && !text.includes(SERVER_NAME)) continue;
        const config = format.parse(text);
        const entry = [...at(config), SERVER_NAME];
        const held = valueAt(config, entry) !== undefined;
        if (held || noted) workspace.release(path, held ? format.remove(text, entry) : text);
        if (held) say(name, `removed from ${path}`);
      } catch (error) {
        if (noted) say(name, `${path} was left alone: ${messageOf(error)}`);
        whole &&= !noted;
      }
    }
  }
  return whole;
}
