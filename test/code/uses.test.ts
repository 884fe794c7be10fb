import { expect, test } from 'vitest';
import { digestFiles } from '../support/digest.ts';
import { asking, edge, node, storeOf } from './asking.ts';

const many = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');

const { store } = await digestFiles({
  'go.mod': 'module demo\n\ngo 1.22\n',
  'cup.go': `package demo

type Cup struct{ Full bool }
type Bin struct{ Full bool }
type Pourer interface{ Pour() }

func (c *Cup) Pour() {}

func Flip(c *Cup, b *Bin, p Pourer) bool {
	p.Pour()
	if b.Full {
		return b.Full && c.Full
	}
	println(b.Full, "Full")
	return false
}

func lonely() {}
func shown() {}
func helped() {}
func helper() { helped() }
`,
  'page.tmpl': '{{ if .Full }}{{ shown }}{{ end }}\nFuller\n調べるFullです\n',
  'wide.py': '\uFEFF# é 😀 中\r\ndef ring(): pass\r\ndef go():\r\n    "😀"; ring()\r\n    "😀 ring"\r\n',
  'other.py': 'def ring(): pass\ndef loose(x):\n    x.ring()\n',
  'feed.ts': "export function user$() {}\nexport function user() {}\nuser$();\n// user$ again\nimport './feed';\n",
  'box.py': 'def box(): pass\n',
  'opener.py': 'from box import box as crate\ncrate()\n',
  'jobs.py':
    'import celery\n@celery.task\ndef nightly(): pass\nclass Job(celery.Task):\n    def on_failure(self): pass\n',
  'screen.ts': 'export default function Screen() {}\n',
  'solo.py': 'def alone(): pass\n',
  'tally.ts': 'export class Tally { marks = 0 }\nexport const loose = (): { marks: number } => new Tally();\n',
  'count.ts': `import { loose, Tally } from './tally';
export function count(tally: Tally, raw: any) {
  tally.marks += tally.marks;
  raw.marks = raw.missing();
  return loose().marks;
}
`,
  'style.css': '.email-help { color: red }\n',
  'mail.py': 'email = 1\n',
  'Jar.java': 'import lombok.Data;\n@Data\nclass Jar {\n  private int grams;\n}\n',
  'Scale.java': 'class Scale {\n  int read(Jar jar) {\n    jar.setGrams(1);\n    return jar.getGrams();\n  }\n}\n',
  'jar.jsp': '<%= jar.getGrams() %>\n',
  'Cart.java': 'class Cart {\n  int getSubTotal() { return 1; }\n  int spare() { return 1; }\n}\n',
  'cart.jsp': `<p>subTotal</p>\n<td>\${cart.subTotal}</td>\n`,
  'site/settings.py': 'WSGI_APPLICATION = "a"\n',
  'forms.py': 'from django import forms\nclass Edit(forms.Form):\n    class Meta:\n        widgets = {}\n',
  'wire.go': 'package demo\n\nfunc (c Cup) MarshalJSON() {}\n',
  'cup_test.go': 'package demo\n\nfunc TestCup() {}\n',
  'app/page.tsx': 'export function generateMetadata() {}\n',
  'deploy.yml': 'env:\n  POOL_SIZE: 3\n  pool.max-size: 4\n',
  'limits.py': 'import os\nTEST_POOL_SIZE = os.environ["POOL_SIZE"]\nplenty = 1\n',
  'notes.txt': many(2_600, (i) => `plenty of undeclared words, ${i}`),
});
const { json, text, pages, follow } = asking(store);
const brief = ({ evidence, kind, file, line }) => `${evidence} ${kind} ${file}:${line}`;
const rows = async (name, more) => (await json('uses', { name, ...more })).rows.map(brief);

test('a line is left out only when each occurrence on it means something else', async () => {
  expect(await rows('Cup.Full')).toEqual([
    'bound read cup.go:12',
    'text mention cup.go:14',
    'text mention page.tmpl:1',
    'text mention page.tmpl:3',
  ]);
  expect((await json('uses', { name: 'Cup.Full' })).rows[1]).toMatchObject({
    text: '\tprintln(b.Full, "Full")',
    symbol: 'demo.Flip',
    test: false,
  });
  expect(await rows('Cup.Full', { path: '*.tmpl' })).toHaveLength(2);
});

test('edges come first, then the ledger, then text, whatever the characters before a name', async () => {
  expect(await rows('wide.ring')).toEqual([
    'bound call wide.py:4',
    'unresolved call other.py:3',
    'text mention wide.py:5',
  ]);
  expect(await rows('other.ring')).toEqual(['unresolved call other.py:3', 'text mention wide.py:5']);
});

test('uses that do not spell the name: a base method, an alias and generated accessors', async () => {
  expect(await text('uses', { name: 'Cup.Pour' })).toContain('cup.go:10: p.Pour()  [via base]');
  expect(await rows('box.box')).toEqual(['bound import opener.py:1', 'bound call opener.py:2']);
  expect(await rows('Jar.grams')).toEqual([
    'bound write Scale.java:3',
    'bound read Scale.java:4',
    'text mention jar.jsp:1',
  ]);
  expect(await text('impact', { name: 'Jar.grams' })).toMatch(/Scale\.read[\s\S]*jar\.jsp:1/);
});

test("writes are told from reads, and a body's unbound reads are not among its unresolved calls", async () => {
  expect(await rows('Tally.marks', { path: 'count.ts' })).toEqual([
    'bound write count.ts:3',
    'unresolved write count.ts:4',
    'text mention count.ts:5',
  ]);
  expect((await json('context', { name: 'count.count' })).unresolved).toMatchObject([{ name: 'missing' }]);
});

test('a longer name hides no word within it', async () => {
  expect(await rows('user$')).toEqual(['bound call feed.ts:3', 'text mention feed.ts:4']);
  expect((await rows('feed.user')).join()).toMatch(/feed.ts:1.*feed.ts:3.*feed.ts:4/);
  expect(await rows('mail.email')).toEqual(['text mention style.css:1']);
});

test('a name with no declaration is searched for as a word', async () => {
  expect(await rows('POOL_SIZE')).toEqual(['text mention deploy.yml:2', 'text mention limits.py:2']);
  expect(await rows('pool.max-size')).toEqual(['text mention deploy.yml:3']);
  expect(await json('uses', { name: 'lonley' })).toMatchObject({ status: 'not-found', near: [{ key: 'demo.lonely' }] });
  expect((await json('uses', { name: 'Full' })).status).toBe('candidates');
  await expect(json('uses', { name: 'a\nb' })).rejects.toThrow('one line');
});

test.each(['plenty', 'undeclared'])('the pages of %s hold each line once', async (name) => {
  const lines = (await pages('uses', { name })).flatMap((page) => page.rows.map(({ line }) => line));
  expect(lines).toEqual(Array.from({ length: 2_600 }, (_, i) => i + 1));
  expect(await follow(await text('uses', { name }))).toContain('\nnotes.txt:51: plenty');
});

test('a search that spends its budget goes on at the cursor', async () => {
  const large = asking(await storeOf({ nodes: [], edges: [] }, { 'a.txt': 'w\n'.repeat(70_000) }));
  const first = await large.json('uses', { name: 'w' });
  expect(first.atLeast).toBe(true);
  const cursor = first.cursor.replace(/\d+$/, first.totals.text - 1);
  const [last, next] = [await large.json('uses', { name: 'w', cursor }), first.totals.text + 1];
  const rest = await large.json('uses', { name: 'w', cursor: last.cursor });
  expect([last.rows.length, rest.rows[0].line, rest.totals.text]).toEqual([1, next, 70_001 - next]);
});

test('context, impact and affected count unexplained lines, and call a list a lower bound only if it may be', async () => {
  const unexplained = { total: 1, first: [{ key: 'demo.shown', file: 'page.tmpl', line: 1 }] };
  for (const verb of ['context', 'impact']) {
    expect(await json(verb, { name: 'shown' })).toMatchObject({ unexplained });
    expect(await text(verb, { name: 'shown' })).toMatch(/may use it[\s\S]*page\.tmpl:1[\s\S]*lower bound/);
    expect(await text(verb, { name: 'helped' })).not.toContain('lower bound');
    expect(await text(verb, { name: 'other.ring' })).toContain('lower bound');
  }
  expect(await text('impact', { name: 'lonely' })).toMatch(/nothing recorded reaches it$/);
  expect(await text('affected', { files: ['solo.py'] })).not.toContain('lower bound');
  expect(await text('affected', { files: ['other.py'] })).toContain('lower bound');
  expect((await json('context', { name: 'box.box' })).unexplained.total).toBe(0);
  expect((await json('affected', { files: ['cup.go'] })).unexplained.first).toContainEqual(
    expect.objectContaining(unexplained.first[0]),
  );
});

test("a Java accessor's uses include the expressions that name its property", async () => {
  expect(await rows('getSubTotal')).toEqual(['text mention cart.jsp:2']);
  expect(await text('impact', { name: 'getSubTotal' })).toContain('lower bound');
  expect(await text('uses', { name: 'Cart.spare' })).not.toContain('without naming it');
});

test.each([
  'nightly',
  'on_failure',
  'Screen',
  'WSGI_APPLICATION',
  'widgets',
  'MarshalJSON',
  'TestCup',
  'generateMetadata',
])('%s may be used without its name, and the answers say so', async (name) => {
  expect(await text('uses', { name })).toMatch(/nothing uses it by name\nnote: .* without naming it/);
  expect(await text('impact', { name })).toContain('lower bound');
});

test("a plugin's declarations and edges explain their lines", async () => {
  const nodes = [node('a.run'), node('b.run', { line: 2 }), node('main', { line: 3, end_line: 6 })];
  const edges = [edge('main', 'a.run', 'CALLS', { line: 4 }), edge('main', 'b.run', 'CALLS', { line: 5 })];
  const plugin = asking(await storeOf({ nodes, edges }, { 'a.x': 'run\nrun\nmain\na.run\nb.run\n"run"\n' }));
  const answer = await plugin.json('uses', { name: 'a.run' });
  expect(answer.rows.map(brief)).toEqual(['bound call a.x:4', 'text mention a.x:6']);
});
