import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const dependencies = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@google/gemini-cli': '0.72.0',
  '@openai/codex': '0.177.4',
  'opencode-ai': '1.19.5',
};

const folder = fileURLToPath(new URL('../../node_modules/.cache/clients', import.meta.url));

export const programOf = (name) => join(folder, 'node_modules/.bin', name);

/** Installs the clients, unless these versions are there already. This is the only step that uses the network. */
export default function install() {
  const [manifest, done] = [JSON.stringify({ private: true, dependencies }), join(folder, 'installed')];
  if (existsSync(done) && readFileSync(done, 'utf8') === manifest) return;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), manifest);
  const npm = (...args) => execFileSync('npm', [...args, '--prefix', folder], { stdio: 'inherit' });
  npm('install', '--ignore-scripts', '--no-audit', '--no-fund');
  // The install scripts of these two link the platform's binary into place.
  npm('rebuild', '--ignore-scripts=false', '@anthropic-ai/claude-code', 'opencode-ai');
  writeFileSync(done, manifest);
}
