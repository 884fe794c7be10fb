import { execFileSync } from 'node:child_process';

/** Tests run the bundles that users get: the CLI, the parse processes and the Worker. */
export default function setup() {
  if (process.env.EDGEPLANE_TEST_BUILT) return;
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { stdio: 'inherit' });
}
