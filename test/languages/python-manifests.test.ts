import { expect, test } from 'vitest';
import { readPythonProjects } from '../../builder/manifests/python.ts';
import { treeOf } from '../../builder/source/tree.ts';

function read(files) {
  const problems = [];
  const projects = readPythonProjects(treeOf(files), (problem) => problems.push(problem));
  const manifests = projects.flatMap(({ manifest }) => manifest ?? []);
  return {
    problems,
    roots: projects.flatMap(({ roots }) => roots),
    published: manifests.map(({ name, version }) => `${name} ${version}`),
    needs: manifests.flatMap(({ dependencies }) =>
      dependencies.map((d) => `${d.line} ${d.name} ${d.version} ${d.scope}`),
    ),
  };
}

test('pyproject.toml with PEP 621 and groups', () => {
  const text = `[project]
name = "Shop_Core"
version = "1.2"
dependencies = [
  "Flask[async] >=3, <4 ; python_version > '3.8'",
  "money @ git+https://example.test/money@v1",
]
[project.optional-dependencies]
fast = ["orjson", "shop-core[other]"]
[dependency-groups]
tests = ["pytest==8.*", { include-group = "lint" }]
[tool.setuptools.package-dir]
"" = "lib"`;
  expect(read({ 'a/pyproject.toml': text })).toEqual({
    problems: [],
    roots: ['a/lib'],
    published: ['shop-core 1.2'],
    needs: [
      '5 flask >=3, <4 runtime',
      '6 money git+https://example.test/money@v1 runtime',
      '9 orjson null optional',
      '11 pytest ==8.* test',
    ],
  });
});

test('pyproject.toml with Poetry', () => {
  const text = `[tool.poetry]
name = "shop"
version = "2.0"
[tool.poetry.dependencies]
python = "^3.11"
Django = "^5"
redis = { version = "4.1", optional = true }
money = { path = "../money" }
[tool.poetry.group.dev.dependencies]
ruff = "*"`;
  expect(read({ 'pyproject.toml': text }).needs).toEqual([
    '6 django ^5 runtime',
    '7 redis 4.1 optional',
    '8 money null runtime',
    '10 ruff * dev',
  ]);
});

test('setup.cfg', () => {
  const text = `[metadata]\r
name = shop\r
version = attr: shop.VERSION
[options]
package_dir =
    =source
install_requires =
    click>=8  # the CLI
    tomli; python_version < "3.11"
[options.extras_require]
testing = pytest`;
  expect(read({ 'setup.cfg': text })).toMatchObject({
    roots: ['source'],
    published: ['shop null'],
    needs: ['8 click >=8 runtime', '9 tomli null runtime', '11 pytest null test'],
  });
});

test('requirements files', () => {
  const text = `-r base.txt
# pinned
Pillow==10.0 \\
    --hash=sha256:00
-e git+https://example.test/money.git#egg=shop_money
./local
what is this`;
  expect(read({ 'requirements/dev.txt': text, 'test-requirements.txt': 'tox' })).toMatchObject({
    needs: ['3 pillow ==10.0 dev', '5 shop-money null dev', '1 tox null test'],
    problems: [{ path: 'requirements/dev.txt', reason: 'not a requirement: line 7' }],
  });
});

test('a broken manifest costs only itself', () => {
  const { problems, needs } = read({ 'pyproject.toml': '[project]\nname = "x', 'requirements.txt': 'rich' });
  expect(problems).toEqual([{ path: 'pyproject.toml', reason: expect.stringContaining('line 2') }]);
  expect(needs).toEqual(['1 rich null runtime']);
});
