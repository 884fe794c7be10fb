import { expect, test } from 'vitest';
import { asksOfWhole } from '../../src/verbs/explore/whole.ts';
import { digestFiles } from '../support/digest.ts';
import { asking } from './asking.ts';

const filler = (name) => `def ${name}():\n${'    pass\n'.repeat(20)}`;
const report = await digestFiles({
  'README.md':
    '\uFEFF<h1 align="center">Shop</h1>\r\n\r\n[![CI](a.svg)](b) [Docs](c)\r\n\r\nSells **bread** to [the town](d) every day. It has:\r\n\r\n- ovens\r\n\r\n## Install\r\n\r\nRun the usual commands for it.\r\n',
  'pyproject.toml': '[project]\nname = "shop"\ndependencies = ["flask"]\n[tool.pytest.ini_options]\n',
  Makefile: 'build:\n\ttrue\nclean:\n\ttrue\n',
  'shop/web/__init__.py': '"""The pages. And more."""\n',
  'shop/web/views.py': `from flask import Flask
from shop.store.models import Loaf
app = Flask(__name__)
@app.get('/api/loaves/<id>')
def loaf(id): return Loaf()
@app.post('/api/loaves')
def bake(): return Loaf()
${filler('a')}`,
  'shop/store/models.py': `from django.db import models\nclass Loaf(models.Model): pass\n${filler('b')}`,
  'shop/oven/heat.lua': 'function heat() end\n',
  'tests/test_web.py': 'from shop.web.views import loaf\n',
  'notes/a.txt': 'a',
});
const { json, text } = asking(report.store);

test('it tells what a repository is', async () => {
  const answer = await text('overview');
  for (const line of [
    'README.md: Shop — Sells bread to the town every day.\n',
    'lua (1 file, 1 line, no edges)',
    'pypi:shop  pyproject.toml  needs flask',
    'shop/web  2 files, 29 lines  The pages.\n    uses shop/store\n',
    'shop/store  1 file, 23 lines\n    most used: Loaf\n',
    'shop/oven  lua  1 file',
    'tests: 1 file in tests',
    'shop/web/views.py  app',
    '2 http: /api/loaves (2)',
    'shop/store: Loaf',
    'Makefile: make build\n',
    'pyproject.toml: pytest',
  ])
    expect(answer).toContain(line);
  expect((await text('overview', { budget: 1_000 })).length).toBeLessThan(1_000);
});

test('it reads past an announcement, and keeps the projects of a workspace apart', async () => {
  const { store } = await digestFiles({
    'README.md':
      '<h3>We are moving all of the code to a new home soon!</h3>\n\n<h2>Player</h2>\n<h4>A small player for the phone</h4>\n\n## Formats\n\nAs you see, there are many.\n\n## About\n\nIt plays all that you have.\n',
    'app/build.gradle.kts': '',
    'app/src/main/AndroidManifest.xml':
      '<activity android:name=".About"/>\n<activity android:name=".Home"><category android:name="android.intent.category.LAUNCHER"/></activity>',
    'app/src/main/java/Home.kt': `class Home {\n  companion object {\n    fun open() {}\n  }\n}\n${'\n'.repeat(20)}`,
    'tv/Screen.kt': `fun show() = Home.open()\n${'\n'.repeat(30)}`,
    'buildSrc/build.gradle.kts': '',
    'libs/ui/project.json': '{}',
    'libs/ui/a.ts': 'export const a = 1;\n',
    'libs/net/project.json': '{}',
    'libs/net/b.ts': 'export const b = 1;\n',
    'site/manage.py': 'import django\n',
    '.github/check.py': 'if __name__ == "__main__":\n    pass\n',
  });
  const { summary } = await asking(store).json('overview');
  expect(summary.readme).toMatchObject({
    title: 'Player',
    text: 'A small player for the phone. It plays all that you have.',
  });
  expect(summary.entryPoints.first).toEqual([{ path: 'app/src/main/AndroidManifest.xml', how: 'launches Home' }]);
  expect(summary.parts.first.map(({ path }) => path)).toEqual(expect.arrayContaining(['libs/ui', 'libs/net']));
  expect(summary.parts.first.flatMap(({ symbols }) => symbols.map(({ name }) => name))).toEqual(['Home']);
  expect(summary.commands.first.map(({ manifest }) => manifest)).toEqual(
    ['site/manage.py', 'app/build.gradle.kts'].sort(),
  );
});

test('a folder has its own facts, its neighbours, and the commands above it', async () => {
  const { summary } = await json('overview', { path: './shop/store/' });
  expect(summary).toMatchObject({ readme: null, routes: [], usedBy: { first: ['shop/web'] }, commands: { total: 2 } });
});

test.each([
  ['shop/we', 'no folder is shop/we'],
  ['shop/web/views.py', 'is a file'],
  ['notes', 'holds no source'],
])('%s has no overview, and the answer says why', async (path, why) => {
  expect(await text('overview', { path })).toContain(why);
});

test('explore hands it the questions about the whole, and no others', async () => {
  expect(await text('explore', { query: 'What is this repository?' })).toContain('Sells bread');
  const whole = [
    'what does this project do and how is it organised?',
    'Give me a high-level overview of the codebase.',
    'What are the main components of this app, and how do they fit together?',
    'how do I build and test this project',
    'project structure',
  ];
  const others = [
    'layout',
    'what is the structure of an order?',
    'how does the app work out the tax',
    'what is this project? where is the cart saved?',
  ];
  expect([...whole, ...others].filter(asksOfWhole)).toEqual(whole);
});

test("a service does not use the others' copies of a contract", async () => {
  const proto =
    'syntax = "proto3";\npackage shop;\nmessage Empty {}\nservice Oven { rpc Bake(Empty) returns (Empty); }\n';
  const { store } = await digestFiles({
    'protos/shop.proto': proto,
    'oven/api/shop.proto': proto,
    'oven/main.py': filler('heat'),
    'till/main.py': `import shop_pb2_grpc\ndef order(channel):\n    return shop_pb2_grpc.OvenStub(channel).Bake(None)\n${filler('pay')}`,
  });
  const { parts } = (await asking(store).json('overview')).summary;
  expect(parts.first.find(({ path }) => path === 'till').uses.map(({ part }) => part)).toEqual(['protos']);
});
