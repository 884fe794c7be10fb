import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from './support/repository.ts';

const typesIn = (dir) =>
  Object.fromEntries(
    readdirSync(dir, { recursive: true })
      .filter((name) => name.endsWith('.d.ts'))
      .map((name) => [name, readFileSync(join(dir, name), 'utf8')]),
  );

test('wit/types is what `npm run wit` makes of wit/', () => {
  const out = scratch();
  const jco = 'node_modules/@bytecodealliance/jco';
  const { bin } = JSON.parse(readFileSync(`${jco}/package.json`, 'utf8'));
  execFileSync(process.execPath, [join(jco, bin.jco), 'types', 'wit', '--out-dir', out, '--quiet']);
  expect(Object.keys(typesIn(out))).toContain('wit.d.ts');
  expect(typesIn('wit/types')).toEqual(typesIn(out));
});
