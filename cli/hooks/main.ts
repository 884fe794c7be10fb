// The entry of Claude Code's hooks: `node edgeplane-hook.js ROOT`. It runs before every shell command, so it has a bundle of its own.
import { readFileSync } from 'node:fs';
import { respond } from './respond.ts';

try {
  const output = await respond(process.argv[2] ?? '.', JSON.parse(readFileSync(0, 'utf8')), process.env);
  if (output) process.stdout.write(`${JSON.stringify(output)}\n`);
} catch (error) {
  // Whatever failed, the agent goes on as if there were no hook.
  if (process.env.EDGEPLANE_DEBUG) console.error(error);
}
