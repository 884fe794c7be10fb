import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { assetPath } from '../../builder/common/assets.ts';
import { STORE_FOLDER } from '../../builder/git/locate.ts';
import { Repository } from '../../builder/git/repository.ts';
import { CLIENTS } from '../../src/common/agent-clients.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { CATALOGS, checkPlaneName } from '../../src/format/layout.ts';
import { surfaceOf } from '../../src/http/mcp/surface.ts';
import { environmentToken, environmentUrl, repositoryPlane, type StoreOptions } from '../common/options.ts';
import { baseOf, Service, surfaceInUrl } from '../common/service.ts';
import { HOOKS, type Hook, mcpUrl, readRecord, type Setup, stateFolder, writeSetup } from '../setup/state.ts';
import { setClaudeSettings, shellWord } from './claude-settings.ts';
import { configureClients, type Say } from './configs.ts';
import { deniedFiles } from './denied.ts';
import { localService } from './local.ts';
import { stopServer } from './server.ts';
import { Workspace } from './workspace.ts';

export interface InitOptions extends StoreOptions {
  url?: string;
  port?: number;
  tools?: string;
  hooks?: Hook[];
  clients?: string[];
  rebuild?: boolean;
}

/** What the agents are connected to. */
export type Connection = Pick<Setup, 'plane' | 'url' | 'token' | 'server'>;

async function hostedService(
  root: string,
  given: string,
  earlier: Setup | undefined,
  named: string | undefined,
  say: Say,
): Promise<Connection> {
  const url = baseOf(given);
  const same = earlier?.url === url && !earlier.server ? earlier : undefined;
  const token = environmentToken()?.trim() ?? same?.token;
  const plane = named ?? surfaceInUrl(given).plane ?? same?.plane ?? repositoryPlane(root);
  checkPlaneName(plane);
  const planes = token === undefined ? undefined : await new Service(url, token).planes();
  if (planes && !planes.includes(plane)) {
    const known = planes.length ? `It has ${planes.slice(0, 20).join(', ')}: choose with --plane` : 'Publish one first';
    throw new EdgeplaneError(
      'not-found',
      `${url} has no plane ${JSON.stringify(plane)} that this token may read. ${known}.`,
    );
  }
  say('service', planes ? `${url} holds ${plane}` : `${url} was not checked, since EDGEPLANE_TOKEN is not set`);
  return { plane, url, token };
}

/** A copy of a repository brings the original's record, whose server is the original's. After a move, it is nobody's. */
export function ownRecord(root: string): Setup | undefined {
  const record = readRecord(root);
  const copied = record && record.root !== root && readRecord(record.root);
  return copied ? { ...record, url: 'http://127.0.0.1', token: undefined, server: undefined } : record;
}

async function prepareFolder(root: string, repository: Repository | undefined): Promise<void> {
  if (await repository?.text(['ls-files', '--', STORE_FOLDER])) {
    throw new EdgeplaneError(
      'failure',
      `git tracks ${STORE_FOLDER}/, where the token is kept. Run \`git rm -r --cached ${STORE_FOLDER}\` and delete it.`,
    );
  }
  mkdirSync(stateFolder(root), { recursive: true, mode: 0o700 });
  writeFileSync(join(root, STORE_FOLDER, '.gitignore'), '*\n');
}

function toolsOf(written: string | undefined, earlier: Setup | undefined): string[] | undefined {
  if (written === undefined) return earlier?.tools;
  return written === 'all' ? undefined : surfaceOf(written).verbs.map(({ name }) => name);
}

export async function init(root: string, options: InitOptions, say: Say): Promise<void> {
  const repository = await Repository.open(root);
  const earlier = ownRecord(root);
  const local = options.store !== undefined || options.port !== undefined || options.rebuild;
  const url = options.url ?? (local ? undefined : environmentUrl());
  const tools = toolsOf(options.tools ?? (url && surfaceInUrl(url).tools), earlier);
  const hosted = url === undefined ? undefined : await hostedService(root, url, earlier, options.plane, say);
  const madeStore = earlier?.madeStore ?? !existsSync(join(root, STORE_FOLDER, CATALOGS));
  await prepareFolder(root, repository);
  if (hosted && earlier && (await stopServer(earlier))) say('server', `${earlier.url} was stopped`);
  const service = hosted ?? (await localService(root, repository, earlier, options, say));
  const hooks = options.hooks ?? earlier?.hooks ?? [...HOOKS];
  const setup: Setup = { root, ...service, tools, hooks, touched: earlier?.touched ?? [], madeStore };
  // Recorded at once, so that the server can be found again whatever fails below.
  writeSetup(setup);
  if (setup.token) await new Service(setup.url, setup.token).callTool(setup.plane, 'snippet', { name: '.' });
  say('MCP', mcpUrl(setup));

  const workspace = new Workspace(root, repository, setup.touched);
  const denied = await deniedFiles(setup, repository);
  const outcomes = await configureClients(workspace, setup, options.clients ?? [], say, !denied.gemini);
  // The prompt hook quotes files too, so it goes with the approval.
  const connected = !denied.claude && outcomes.get('claude') !== 'left alone';
  await setClaudeSettings(workspace, denied.claude ? undefined : setup, connected, say);
  for (const { id, name } of CLIENTS.filter((client) => outcomes.has(client.id))) {
    const path = denied[id];
    const cure = 'Add such files to secrets.withhold in edgeplane.toml, commit, and run init again';
    if (path) say('note', `${name} may not read ${path} and the tools could, so they are not approved for it. ${cure}`);
  }
  writeSetup(setup);
  say('note', 'Qoder and CodeBuddy need nothing: they read .mcp.json');
  if (existsSync(process.env.DSH_HOME || join(homedir(), '.dsh'))) {
    say('note', `for DeepSeek Harness, once: dsh plugin --profile NAME add ${shellWord(`file:${assetPath('dsh')}`)}`);
  }
  if ([...outcomes.values()].includes('environment') && (!setup.token || setup.token !== environmentToken()?.trim())) {
    const value = setup.token ? '$(edgeplane token --unhide)' : '<a token of that service>';
    say('next', `before starting an agent that reads it: export EDGEPLANE_TOKEN=${value}`);
  }
}
