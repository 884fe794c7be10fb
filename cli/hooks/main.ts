// The entry of Claude Code's hooks: `node edgeplane-hook.cjs ROOT`, with the event on stdin.
import { readFileSync } from 'node:fs';
import { respond } from './respond.ts';

async function main(): Promise<void> {
  const output = await respond(process.argv[2] ?? '.', JSON.parse(readFileSync(0, 'utf8')), process.env);
  if (output) process.stdout.write(`${JSON.stringify(output)}\n`);
}

// Whatever failed, the agent goes on as if there were no hook.
main().catch((error: unknown) => process.env.EDGEPLANE_DEBUG && console.error(error));
