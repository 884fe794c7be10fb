import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Makes the folder that holds all scratch folders, and removes it when the run ends. */
export default function setup({ provide }) {
  const root = mkdtempSync(join(tmpdir(), 'edgeplane-test-'));
  provide('scratchRoot', root);
  return () => rmSync(root, { recursive: true, force: true, maxRetries: 3 });
}
