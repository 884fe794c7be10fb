import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { EdgeplaneError } from '../../../src/common/errors.ts';
import { assetPath } from '../../common/assets.ts';
import { pinnedTool } from '../../common/tools.ts';
import { parseSettings } from '../../settings/settings.ts';
import { Guest } from '../guest.ts';
import type { Manifest } from '../sandbox/protocol.ts';

const ARGUMENTS =
  'componentize entry.ts --wit wit --bundle-config bundle.mjs --backend qjs --backend-qjs-disable-async --out plugin.wasm';

/** jco edits the WIT that it is given, so it works on copies in a folder of its own. */
function componentize(source: string, work: string): Buffer {
  cpSync(assetPath('../wit/preprocess.wit'), join(work, 'wit/preprocess.wit'));
  cpSync(assetPath('../sdk'), join(work, 'sdk'), { recursive: true });
  const entry = [
    `import plugin from ${JSON.stringify(source)};`,
    "import { preprocessorOf } from './sdk/guest.ts';",
    'export const preprocessor = preprocessorOf(plugin);',
  ];
  const config = {
    external: ['drsg:preprocess/host@1.0.0'],
    tsconfig: false,
    resolve: { alias: { 'edgeplane/sdk': join(work, 'sdk/index.ts') } },
  };
  writeFileSync(join(work, 'entry.ts'), entry.join('\n'));
  writeFileSync(join(work, 'bundle.mjs'), `export default ${JSON.stringify(config)};`);
  const { command, first, shell } = pinnedTool('@bytecodealliance/jco', 'jco');
  const { status, error, stdout, stderr } = spawnSync(command, [...first, ...ARGUMENTS.split(' ')], {
    cwd: work,
    shell,
    encoding: 'utf8',
  });
  if (status === 0) return readFileSync(join(work, 'plugin.wasm'));
  const said = stripVTControlCharacters(error?.message ?? stderr + stdout).replace(/^\s+at .*\n/gm, '');
  throw new EdgeplaneError('failure', `jco could not build ${source}:\n${said.trim()}`);
}

/** Builds a folder's plugin.ts, and writes it only once it has loaded in the sandbox. */
export async function build(dir: string, out: string): Promise<{ manifest: Manifest; size: number }> {
  const source = resolve(dir, 'plugin.ts');
  if (!existsSync(source))
    throw new EdgeplaneError('failure', `there is no ${source}: \`edgeplane plugin new\` writes one`);
  const work = mkdtempSync(join(tmpdir(), 'edgeplane-plugin-'));
  try {
    const bytes = componentize(source, work);
    const { guest, manifest } = await Guest.load(bytes, parseSettings().plugin_host, source);
    guest.close();
    mkdirSync(dirname(out), { recursive: true });
    writeFileSync(out, bytes);
    return { manifest, size: bytes.length };
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
