import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE = 'node_modules/@bytecodealliance/jco-transpile';
const NEEDED = /^js-component-bindgen-component(?:\.core\d*\.wasm|-instantiation\.js)$/;

/** Hosting plugins needs jco's transpiler alone, without its 100 MB of dependencies. Gives the package, for the notices. */
export function copyTranspiler(to: string): string {
  mkdirSync(to, { recursive: true });
  for (const name of readdirSync(join(PACKAGE, 'vendor')))
    if (NEEDED.test(name)) copyFileSync(join(PACKAGE, 'vendor', name), join(to, name));
  return PACKAGE;
}
