import { execFile } from 'node:child_process';
import { scratch, writeFiles } from '../support/repository.ts';
import { programOf } from './install.ts';
import { scriptedModel } from './model.ts';

const KEY = 'made-up-key';
const PROMPT = 'Follow the script.';

/**
 * How each client runs headless against the model at `url`, with its telemetry and update checks off. `home` is the files
 * of its home folder. Nothing here mentions Edgeplane or permits a tool: that is the work of `init`.
 */
const CLIENTS = {
  claude: (url) => ({
    args: ['--print', PROMPT],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_TELEMETRY: '1',
      DISABLE_ERROR_REPORTING: '1',
      DISABLE_AUTOUPDATER: '1',
    },
  }),
  codex: (url) => ({
    args: ['exec', PROMPT],
    env: { SCRIPTED_KEY: KEY },
    home: {
      '.codex/config.toml': `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
model_providers.scripted = { name = "scripted", base_url = "${url}/v1", env_key = "SCRIPTED_KEY" }
`,
    },
  }),
  gemini: (url) => ({
    args: ['--model', 'gemini-2.5-flash', '--prompt', PROMPT],
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY },
    home: {
      '.gemini/settings.json': JSON.stringify({
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        security: { auth: { selectedType: 'gemini-api-key' } },
      }),
    },
  }),
  opencode: (url) => ({
    args: ['run', PROMPT],
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
    },
    home: {
      '.config/opencode/opencode.json': JSON.stringify({
        share: 'disabled',
        model: 'scripted/scripted',
        enabled_providers: ['scripted'],
        provider: {
          scripted: {
            npm: '@ai-sdk/anthropic',
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { scripted: {} },
          },
        },
      }),
    },
  }),
};

/**
 * Runs a client in `cwd` while the model makes `calls`, and gives the `tools` that the model was offered, the `results`
 * that it got and the client's `output`. Of this process's environment the client gets the PATH alone.
 */
export async function drive(name, cwd, calls, more = {}) {
  const model = await scriptedModel(calls);
  const { args, env, home } = CLIENTS[name](model.url);
  const HOME = scratch();
  writeFiles(HOME, { ...home, ...more.home });
  const proxy = { HTTP_PROXY: model.url, HTTPS_PROXY: model.url, NO_PROXY: '127.0.0.1', npm_config_offline: 'true' };
  const options = {
    cwd,
    env: { PATH: process.env.PATH, HOME, TMPDIR: scratch(), ...proxy, ...env, ...more.env },
    timeout: 240_000,
  };
  const output = await new Promise((resolve) => {
    const done = (error, stdout, stderr) => resolve(`${error?.code ?? error?.signal ?? ''}\n${stdout}${stderr}`);
    execFile(programOf(name), [...args, ...(more.args ?? [])], options, done).stdin.end();
  });
  model.close();
  return { ...model.seen, output };
}
