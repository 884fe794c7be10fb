// Each export's name says what must become of it: `dead…` is listed, `tested…` is in the tests' list, and no other is.
import { cpSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { openStore } from '../../builder/store/location.ts';
import { ask } from '../../src/query/ask/ask.ts';
import { narrowStore } from '../../src/store/narrow.ts';
import { unused } from '../../src/verbs/unused.ts';
import { edgeplane } from '../support/cli.ts';
import { scratch } from '../support/repository.ts';
import { askIn, attach, storeOf } from './support.ts';

const manifest = (name, ...needs) =>
  JSON.stringify({ name, main: 'index.ts', dependencies: Object.fromEntries(needs.map((each) => [each, '1'])) });

const PLANES = {
  money: {
    'package.json': manifest('@shop/money'),
    'index.ts': `export {
  deadInBarrel,
  round,
  renamed as alias,
} from './round';
export function deadExport() {}
export function byNamespace() {}
export function withoutManifest() {}
export function testedHere() {}
export class Purse {
  open() {}
  countCoins() {}
  throughFacade() {}
  deadMember() {}
}
export const purse = () => new Purse().open();
`,
    'round.ts': 'export function round() {}\nexport function deadInBarrel() {}\nexport function renamed() {}\n',
    'index.test.ts': "import { testedHere } from './index';\ntestedHere();\n",
    'rates/package.json': manifest('@shop/rates'),
    'rates/index.ts': 'export function byComputedName() {}\n',
    'units/package.json': manifest('@shop/units'),
    'units/index.ts': 'export function passedOnByStar() {}\n',
    'editor/package.json': manifest('shop-extension'),
    'editor/index.ts': 'export function calledByItsHost() {}\n',
    'py/pyproject.toml': '[build-system]\n[project]\nname = "shop-tax"\n',
    'py/tax/__init__.py': 'from .core import dead_levy, levy\n\n__all__ = [\n    "dead_levy",\n    "levy",\n]\n',
    'py/tax/core.py': 'def levy(): pass\ndef dead_levy(): pass\n',
  },
  checkout: {
    'package.json': manifest('@shop/checkout', '@shop/money', '@shop/rates'),
    'index.ts': `import { alias, purse, round } from '@shop/money';
import * as money from '@shop/money';
import * as rates from '@shop/rates';
export * from '@shop/units';
export const open = purse;
round(alias, purse().countCoins(), money.byNamespace(), rates[process.argv[2]]());
`,
  },
  storefront: {
    'package.json': manifest('storefront', '@shop/checkout'),
    'index.ts': "import { open } from '@shop/checkout';\nopen().throughFacade();\n",
  },
  scripts: { 'a.js': "require('@shop/money').withoutManifest();\n", 'b.py': 'import tax\ntax.levy()\n' },
  stranger: { 'a.js': 'function deadExport() {}\ndeadExport();\n' },
  blog: { 'README.md': 'Try shop-extension.\n' },
};
const DEAD = ['deadExport', 'deadInBarrel', 'deadMember', 'dead_levy'];
const ALL = { across: 'all' };
const names = (rows) => rows.map(({ name }) => name).sort();

let store;
beforeAll(async () => {
  store = await storeOf(PLANES);
});
function copy() {
  const dir = scratch();
  cpSync(store, dir, { recursive: true });
  return dir;
}

test('lists the exports that no plane uses, with the lines that pass them on', async () => {
  const { rows, exported, testOnly } = await askIn(store, 'money', 'unused', ALL);
  expect([names(rows), names(exported), names(testOnly)]).toEqual([[], DEAD, ['testedHere']]);
  expect(await askIn(store, 'money', 'unused', ALL, 'text')).toContain('round.ts:2-2  [re-exported at index.ts:2]');
  expect(await askIn(store, 'money', 'unused')).toMatchObject({ rows: [], exported: [], testOnly: [] });
});

test('answers alike from the index', async () => {
  const indexed = copy();
  expect(await edgeplane(['index', '--store', indexed])).toMatchObject({ status: 0 });
  expect(await askIn(indexed, 'money', 'unused', ALL)).toEqual(await askIn(store, 'money', 'unused', ALL));
});

test('lists no export when a plane cannot be read', async () => {
  const broken = copy();
  await attach(broken, 'money', 'gone');
  const answer = await askIn(broken, 'money', 'unused', ALL);
  expect(answer).toMatchObject({ exported: [], testOnly: [], unread: [{ plane: 'gone' }] });
  expect(answer.notes.join()).toContain('No export is listed');
});

test('lists no export when a dependent lacks a source file', async () => {
  const partial = { ...PLANES.storefront, 'old/a.js': '', 'edgeplane.toml': '[digest]\nexclude = ["old/**"]\n' };
  const answer = await askIn(await storeOf({ partial }, { store: copy() }), 'money', 'unused', ALL);
  expect(answer).toMatchObject({ exported: [], unread: [{ plane: 'partial' }] });
});

test('lists no export to a token that reads only some planes', async () => {
  const scope = { store: narrowStore(openStore(store), ['money', 'stranger']) };
  expect((await ask(unused, { ...ALL, plane: 'money' }, scope, 'json')).data.exported).toEqual([]);
});
