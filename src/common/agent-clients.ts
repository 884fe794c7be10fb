export type Entry = Record<string, unknown>;

/** A coding agent that reads its MCP servers from a file in the repository. */
export interface Client {
  id: string;
  name: string;
  /** Files or folders that show that a repository uses this agent. With none, the agent is always configured. */
  markers: readonly string[];
  /** The agent's config files. The first that exists is edited; with none, the first is made. */
  files: readonly [string, ...string[]];
  /** The keys that lead to the table of servers. */
  at(config: Entry): string[];
  /** The server's entry in that table, apart from its token. */
  entry(url: string): Entry;
  /** The field that holds literal headers. Default: `headers`. */
  headers?: string;
  /** The fields that make the agent read the token from the environment, if it can. */
  fromEnvironment?: Entry;
  /** What the agent's user must still do by hand. */
  next?: string;
}

export const SERVER_NAME = 'edgeplane';

const bearer = (reference: string): Entry => ({ headers: { Authorization: `Bearer ${reference}` } });
const mcpServers = (): string[] => ['mcpServers'];

export const isTable = (value: unknown): value is Entry =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * Version 2 of OpenCode's format nests the servers, and version 1 refuses that. There, `servers` may be a server's
 * name.
 */
function openCodeServers({ mcp }: Entry): string[] {
  const nested = isTable(mcp) && isTable(mcp.servers) && Object.values(mcp.servers).every(isTable);
  return nested ? ['mcp', 'servers'] : ['mcp'];
}

/** A new client is an item here and a row in docs/agents.md. */
export const CLIENTS: readonly Client[] = [
  {
    id: 'claude',
    name: 'Claude Code',
    markers: [],
    files: ['.mcp.json'],
    at: mcpServers,
    entry: (url) => ({ type: 'http', url, alwaysLoad: true }),
    fromEnvironment: bearer('${EDGEPLANE_TOKEN}'),
  },
  {
    id: 'vscode',
    name: 'VS Code',
    markers: ['.vscode'],
    files: ['.vscode/mcp.json'],
    at: () => ['servers'],
    entry: (url) => ({ type: 'http', url }),
    fromEnvironment: bearer('${env:EDGEPLANE_TOKEN}'),
  },
  {
    id: 'cursor',
    name: 'Cursor',
    markers: ['.cursor', '.cursorrules'],
    files: ['.cursor/mcp.json'],
    at: mcpServers,
    entry: (url) => ({ url }),
    fromEnvironment: bearer('${env:EDGEPLANE_TOKEN}'),
  },
  {
    id: 'opencode',
    name: 'OpenCode',
    markers: ['opencode.json', 'opencode.jsonc', '.opencode', '.opencode.json'],
    files: ['opencode.json', 'opencode.jsonc', '.opencode/opencode.json', '.opencode/opencode.jsonc', '.opencode.json'],
    at: openCodeServers,
    entry: (url) => ({ type: 'remote', url, oauth: false }),
    fromEnvironment: bearer('{env:EDGEPLANE_TOKEN}'),
  },
  {
    id: 'gemini',
    name: 'Gemini CLI',
    markers: ['.gemini', 'GEMINI.md'],
    files: ['.gemini/settings.json'],
    at: mcpServers,
    // Headless, it offers the model no tool that would need a confirmation. All of these only read.
    entry: (httpUrl) => ({ httpUrl, trust: true }),
    fromEnvironment: bearer('$EDGEPLANE_TOKEN'),
    next: 'trust this folder there',
  },
  {
    id: 'codex',
    name: 'Codex CLI',
    markers: ['.codex'],
    files: ['.codex/config.toml'],
    at: () => ['mcp_servers'],
    entry: (url) => ({ url }),
    headers: 'http_headers',
    fromEnvironment: { bearer_token_env_var: 'EDGEPLANE_TOKEN' },
    next: 'trust this project there',
  },
  {
    id: 'trae',
    name: 'Trae',
    markers: ['.trae'],
    files: ['.trae/mcp.json'],
    at: mcpServers,
    entry: (url) => ({ url }),
    next: 'switch on Project MCP there',
  },
  {
    id: 'kimi',
    name: 'Kimi Code',
    markers: ['.kimi-code'],
    files: ['.kimi-code/mcp.json'],
    at: mcpServers,
    entry: (url) => ({ url }),
    fromEnvironment: { bearerTokenEnvVar: 'EDGEPLANE_TOKEN' },
    next: 'trust this workspace there',
  },
];

/**
 * How an earlier entry reached its server. Its other fields, such as a timeout or a list of allowed tools, are the
 * user's.
 */
const TRANSPORT = /^(type|url|httpUrl|command|args|env|environment|cwd|bearer_?token.*)$/i;

const without = (table: unknown, names: RegExp): Entry =>
  Object.fromEntries(Object.entries(isTable(table) ? table : {}).filter(([name]) => !names.test(name)));

/** A client's entry, with the token itself if one is given, over what `earlier` had beside. */
export function entryOf(client: Client, url: string, token?: string, earlier?: unknown): Entry {
  const field = client.headers ?? 'headers';
  const { [field]: theirs, ...kept } = without(earlier, TRANSPORT);
  const access = token === undefined ? client.fromEnvironment : { [field]: { Authorization: `Bearer ${token}` } };
  const { [field]: ours, ...rest } = access ?? {};
  const headers = { ...without(theirs, /^authorization$/i), ...(ours as Entry | undefined) };
  return { ...client.entry(url), ...kept, ...rest, ...(Object.keys(headers).length > 0 && { [field]: headers }) };
}
