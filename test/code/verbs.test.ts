import { beforeAll, describe, expect, test } from 'vitest';
import { edgeplane } from '../support/cli.ts';
import { digestFiles } from '../support/digest.ts';
import { asking } from './asking.ts';

const FILES = {
  'package.json': '{"name": "shop", "main": "src/index.ts"}',
  'src/index.ts': "export { total } from './cart';\n",
  'src/store.ts': `export interface Store {
  save(item: string): void;
}
export class Disk implements Store {
  constructor(readonly root: string) {}
  /** Writes it down. */
  save(item: string): void {
    flush(item);
  }
}
export class Cached extends Disk {
  save(item: string): void {
    super.save(item);
  }
}
export class Mirror extends Disk {
  save(item: string): void {}
}
export function flush(item: string): void {}
`,
  'src/cart.ts': `import { Cached, Disk, type Store } from './store';
import { round } from 'money';
export function checkout(store: Store): void {
  store.save('a');
  store.save('b');
}
export function open(): Disk {
  return new Disk('/');
}
export function warm() {
  return new Cached('/');
}
export function total(thing: any): number {
  thing.flush();
  thing.vanish();
  return round(1);
}
export function main(): void {
  checkout(open());
}
`,
  'src/a.test.ts':
    "import { checkout, open } from './cart';\nexport function testCheckout() {\n  checkout(open());\n}\n",
  'src/broken.ts': 'export function ( {{{',
  'docs/long.md': Array.from({ length: 900 }, (_, i) => `line ${i + 1} ${'word '.repeat(9)}`).join('\n'),
  'compose.yaml': 'services:\n  gateway:\n    image: nginx:1.27\n',
  '.env': 'TOKEN=hunter2\n',
  'logo.png': Buffer.from([0x89, 0, 1, 2]),
};

let app;
let report;
beforeAll(async () => {
  report = await digestFiles(FILES, { checker: false });
  app = asking(report.store);
});

const short = (rows) => rows.map(({ key }) => key.replace(/^shop\/src\/[\w.]*?(store|cart|test)\./, ''));

describe('names', () => {
  test.each([
    'shop/src/store.Disk.save',
    'Disk.save',
    'Disk::save',
    'Disk#save',
    'store.Disk.save',
    'src/store.ts:7',
    'src/store.ts:8',
    'disk.SAV',
  ])('%s is one symbol', async (name) => {
    expect((await app.json('describe', { name })).symbol.key).toBe('shop/src/store.Disk.save');
  });

  test('an exported name and a path find their declarations', async () => {
    expect((await app.json('describe', { name: 'shop.total' })).symbol.key).toBe('shop/src/cart.total');
    expect((await app.json('describe', { name: 'src/cart.ts' })).symbol.label).toBe('Module');
  });

  test('several hits are candidates', async () => {
    const { status, candidates } = await app.json('context', { name: 'save' });
    expect([status, short(candidates)]).toEqual([
      'candidates',
      ['Store.save', 'Disk.save', 'Cached.save', 'Mirror.save'],
    ]);
  });

  test('no hit gives near spellings, and says whether the name is called', async () => {
    const misspelt = await app.json('impact', { name: 'chekcout' });
    expect([misspelt.status, short(misspelt.near)]).toEqual(['not-found', ['checkout']]);
    expect(await app.text('context', { name: 'vanish' })).toMatch(
      /vanish is called .*\n {2}src\/cart.ts:15 {2}thing.vanish/,
    );
  });

  test('the ops plane answers for what the code does not declare', async () => {
    for (const plane of ['app', 'app_ops']) {
      const { symbol } = await app.json('context', { name: 'gateway', plane });
      expect(symbol).toMatchObject({ label: 'Workload', file: 'compose.yaml', plane: 'app_ops' });
    }
  });
});

describe('context', () => {
  test('lists calls through an interface, marked', async () => {
    const { callers, callees, doc, container } = await app.json('context', { name: 'Disk.save' });
    expect(short(callers)).toEqual(['Cached.save', 'checkout']);
    expect(callers[1]).toMatchObject({
      lines: [4, 5],
      through: { key: 'shop/src/store.Store.save', kind: 'dispatch' },
    });
    expect([short(callees), doc, container.label]).toEqual([['flush'], 'Writes it down.', 'Class']);
    expect(await app.text('context', { name: 'Disk.save' })).toMatch(
      /shop\/src\/cart.checkout {2}Function {2}src\/cart.ts:3-6 {2}at lines 4, 5 {2}\[through shop\/src\/store.Store.save.*\n {4}4: store.save\('a'\);\n {4}5: store.save\('b'\);\n/,
    );
  });

  test('a call through super reaches no sibling', async () => {
    expect(short((await app.json('context', { name: 'Mirror.save' })).callers)).toEqual(['checkout']);
    expect(short((await app.json('impact', { name: 'Mirror.save', depth: 1 })).reached)).toEqual(['checkout']);
  });

  test('a type and its constructor have the same callers, and an inherited constructor has more', async () => {
    expect(short((await app.json('context', { name: 'Disk' })).callers)).toContain('open');
    expect(short((await app.json('context', { name: 'Disk.constructor' })).callers).sort()).toEqual(['open', 'warm']);
  });

  test('production comes before tests, counted apart', async () => {
    const { callers, totals } = await app.json('context', { name: 'checkout' });
    expect([short(callers), totals.callers]).toEqual([
      ['main', 'testCheckout'],
      { production: 1, tests: 1, external: 0 },
    ]);
  });

  test('shows the ledger from both sides, and the blind spots', async () => {
    const { unresolved, callees, notes } = await app.json('context', { name: 'total' });
    expect(unresolved.map(({ line, ref }) => `${line} ${ref}`)).toEqual(['14 thing.flush', '15 thing.vanish']);
    expect(callees).toMatchObject([{ key: 'money.round', external: true }]);
    expect(notes.join('\n')).toMatch(/lower bound[\s\S]*1 not parsed whole, 1 withheld/);
    expect((await app.json('context', { name: 'flush' })).unresolvedUses).toMatchObject([
      { file: 'src/cart.ts', line: 14 },
    ]);
  });
});

describe('trace', () => {
  test('crosses an interface and says so', async () => {
    const { path } = await app.json('trace', { from: 'main', to: 'flush' });
    expect(short(path)).toEqual(['main', 'checkout', 'Disk.save', 'flush']);
    expect(path.map(({ site, through }) => [site?.line, through?.kind])).toEqual([
      [undefined, undefined],
      [19, undefined],
      [4, 'dispatch'],
      [8, undefined],
    ]);
  });

  test.each(['Disk', 'Disk.constructor'])('reaches %s by construction', async (to) => {
    expect(short((await app.json('trace', { from: 'main', to })).path)).toEqual(['main', 'open', to]);
  });

  test('with no path, tries the reverse and shows what might bridge the gap', async () => {
    const reversed = await app.json('trace', { from: 'checkout', to: 'main' });
    expect([reversed.path, short(reversed.reversePath)]).toEqual([null, ['main', 'checkout']]);
    const { status, bridges } = await app.json('trace', { from: 'total', to: 'flush' });
    expect([status, bridges[0].line, bridges[0].mayMean]).toEqual(['not-found', 14, 'shop/src/store.flush']);
  });
});

describe('impact', () => {
  test('goes by distance, through interfaces, and says where it stopped', async () => {
    const { reached, endedBy } = await app.json('impact', { name: 'flush' });
    const rows = reached.map(({ distance, type }, i) => `${distance} ${short(reached)[i]} ${type}`);
    expect(rows).toEqual([
      '1 Disk.save CALLS',
      '2 checkout CALLS',
      '2 Cached.save CALLS',
      '2 Mirror.save OVERRIDES',
      '3 main CALLS',
      ...rows.filter((row) => row.endsWith('IMPORTS')),
      '3 testCheckout CALLS',
    ]);
    expect([reached[1].through.kind, endedBy]).toEqual(['dispatch', 'depth']);
  });

  test("a type's radius holds what reaches its members", async () => {
    expect(short((await app.json('impact', { name: 'Store', depth: 1 })).reached)).toEqual(
      expect.arrayContaining(['checkout', 'Disk', 'Disk.save']),
    );
  });
});

describe('snippet', () => {
  const range = async (name, more = {}) => {
    const { start, end, next } = await app.json('snippet', { name, ...more });
    return [start, end, next];
  };

  test('takes a symbol, a file, a line and a range', async () => {
    expect(await app.text('snippet', { name: 'Disk.save' })).toContain(
      '7\t  save(item: string): void {\n8\t    flush(item);\n9\t  }',
    );
    expect(await range('src/store.ts:8')).toEqual([7, 9, null]);
    expect(await range('./src/cart.ts:3-4')).toEqual([3, 4, null]);
    expect(await range('cart.ts', { lines: 2 })).toEqual([1, 2, 'src/cart.ts:3-20']);
    expect(await range('docs/long.md')).toEqual([1, 400, 'docs/long.md:401-900']);
  });

  test('its continuing calls give the whole file, across chunks', async () => {
    const answers = [await app.text('snippet', { name: 'docs/long.md', budget: 5_000 })];
    while (answers.at(-1).includes('continue:')) answers.push(await app.follow(answers.at(-1)));
    const lines = answers.flatMap((answer) => [...answer.matchAll(/^\d+\t(.*)$/gm)].map(([, line]) => line));
    expect(answers[0].length).toBeLessThan(5_000);
    expect(lines.join('\n')).toBe(FILES['docs/long.md']);
  });

  test('lists a folder', async () => {
    const { entries } = await app.json('snippet', { name: '.' });
    expect(entries).toContainEqual({ name: 'src', kind: 'folder', size: 5 });
  });

  test.each([
    ['.env', /withheld/],
    ['logo.png', /binary/],
    ['src/cart.ts:99', /only 20 lines/],
    ['money.round', /outside this tree/],
    ['src/crat.ts', /near name\n {2}src\/cart.ts/],
  ])('says why %s has no source', async (name, why) => {
    expect(await app.text('snippet', { name })).toMatch(why);
    expect((await app.json('snippet', { name })).status).toBe('not-found');
  });

  test.each(['../x', 'src/../../x:1', '/src/cart.ts'])('refuses %s', async (name) => {
    await expect(app.json('snippet', { name })).rejects.toThrow(/leaves the tree/);
  });
});

test('grep names the symbol around a hit, and what it could not search', async () => {
  const answer = await app.text('grep', { pattern: 'flush(item);' });
  expect(answer).toContain('src/store.ts:8:     flush(item);  [in shop/src/store.Disk.save]');
  expect(answer).toMatch(/not searched in full: 1 withheld/);
  expect(await app.text('grep', { pattern: 'flush.*item' })).toMatch(/no matches\nnote: .*looks like a regex/);
});

test('status counts, and names what was skipped', async () => {
  const { languages, skipped, refs } = await app.json('status');
  const [{ callSites, bound, external, unresolved }] = languages;
  expect([callSites, external, unresolved]).toEqual([bound + 3, 1, 2]);
  expect(skipped.map(({ path, kind }) => `${kind} ${path}`)).toEqual([
    'unparsed src/broken.ts',
    'withheld .env',
    'binary logo.png',
  ]);
  expect(refs).toMatchObject([{ name: 'main', commit: report.commit, default: true }]);
});

test.each([
  ['impact', { name: 'x', depth: '7' }, 'depth must be a whole number, 1 to 6, not 7'],
  ['impact', { name: 'x', deep: 1 }, 'unknown parameter "deep"; it takes name, depth'],
  ['context', {}, 'name is required'],
  ['grep', { pattern: 'x', regex: 'maybe' }, 'regex must be true or false'],
  ['grep', { pattern: '(', regex: true }, 'pattern is not a valid regex'],
  ['grep', { pattern: 'x', cursor: 'nonsense' }, 'cursor must be one that'],
  ['context', { name: 'main', cursor: '00000000-in2.1' }, 'cursor belongs to commit 00000000'],
  ['status', { plane: 'other' }, 'There is no plane "other". The planes: app.'],
  ['status', { ref: 'next' }, 'no snapshot of "next"'],
])('%s %j is refused', async (verb, input, message) => {
  await expect(app.json(verb, input)).rejects.toThrow(message);
});

test('the CLI prints the same answers, with their exit statuses', async () => {
  const run = (...args) => edgeplane([...args, '--store', report.store]);
  const [found, absent, wrong] = await Promise.all([
    run('grep', 'SAVE', '--ignore-case', '--max-results', '2'),
    run('context', 'nowhere', '--json'),
    run('impact', 'main', '--depth', '0'),
  ]);
  const expected = await app.text('grep', { pattern: 'SAVE', ignore_case: true, max_results: 2 });
  expect([found.status, found.stdout]).toEqual([0, `${expected}\n`]);
  expect(found.stdout.startsWith(`synced: commit ${report.commit.slice(0, 12)}`)).toBe(true);
  expect([absent.status, JSON.parse(absent.stdout).status]).toEqual([1, 'not-found']);
  expect([wrong.status, wrong.stdout, wrong.stderr]).toEqual([2, '', expect.stringContaining('depth must be')]);
});
