// Lists the commands that build and test a project: the scripts and targets that its manifests name, or the standard
// commands of the tool that a manifest belongs to.
import { parse as parseJson } from 'jsonc-parser';
import { present } from '../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import type { FolderSummary } from '../../../src/format/code/overview.ts';
import { asTable, asText } from '../../manifests/each.ts';
import type { Codebase } from '../code/codebase.ts';
import type { Placed } from './lists.ts';

/** `near` gives the way to a file of some name in the manifest's folder or one above it, such as `../mvnw`. */
type Reader = (text: string, near: (name: string) => string | undefined) => string[];

const USUAL = ['build', 'test', 'tests', 'check', 'lint', 'typecheck', 'check-types', 'dev', 'start', 'run'];
const MAX_COMMANDS = 6;
/** Django's own runner finds none of the tests that are written for pytest. */
const MAY_SET_PYTEST = ['pytest.ini', 'conftest.py', 'pyproject.toml', 'setup.cfg', 'tox.ini'];

/** The usual names among a manifest's own. Where `test` is not one, those like `test:unit` stand for it. */
const usual = (names: readonly string[]): string[] =>
  USUAL.flatMap((wanted) => {
    if (names.includes(wanted)) return wanted;
    return wanted === 'test' || wanted === 'build'
      ? names.filter((name) => new RegExp(`^${wanted}[:_-][\\w:-]+$`).test(name)).slice(0, 2)
      : [];
  }).slice(0, MAX_COMMANDS);

const targets =
  (tool: string, pattern: RegExp): Reader =>
  (text) =>
    usual([...new Set([...text.matchAll(pattern)].map(([, name = '']) => name))]).map((name) => `${tool} ${name}`);

const npm: Reader = (text, near) => {
  const { scripts, packageManager } = asTable(parseJson(text));
  const locks = { pnpm: 'pnpm-lock.yaml', yarn: 'yarn.lock', bun: 'bun.lock' };
  const tool =
    Object.entries(locks).find(([name, lock]) => asText(packageManager)?.startsWith(name) ?? near(lock))?.[0] ?? 'npm';
  const real = Object.entries(asTable(scripts)).filter(([, script]) => !String(script).includes('no test specified'));
  return usual(real.map(([name]) => name)).map((name) => `${tool} run ${name}`);
};

const READERS: [RegExp, Reader][] = [
  [/^package\.json$/, npm],
  [
    /^composer\.json$/,
    (text) => usual(Object.keys(asTable(asTable(parseJson(text)).scripts))).map((name) => `composer run ${name}`),
  ],
  [/^(?:GNU)?[Mm]akefile$/, targets('make', /^([\w-]+) *:(?!=)/gm)],
  [/^[Jj]ustfile$/, targets('just', /^([\w-]+)[^:\n]*:(?!=)/gm)],
  [/^go\.mod$/, () => ['go build ./...', 'go test ./...']],
  [/^Cargo\.toml$/, () => ['cargo build', 'cargo test']],
  [/^pom\.xml$/, (_, near) => ['package', 'test'].map((goal) => `${near('mvnw') ?? 'mvn'} ${goal}`)],
  [/^build\.gradle(?:\.kts)?$/, (_, near) => ['build', 'test'].map((task) => `${near('gradlew') ?? 'gradle'} ${task}`)],
  [/\.slnx?$/, () => ['dotnet build', 'dotnet test']],
  [/^mix\.exs$/, () => ['mix compile', 'mix test']],
  [
    /^(?:pyproject\.toml|setup\.cfg)$/,
    (text) => present(/^\[tool[.:]pytest/m.test(text) && 'pytest', /^\[tool\.tox/m.test(text) && 'tox'),
  ],
  [
    /^manage\.py$/,
    (text, near) => present(text.includes('django') && !MAY_SET_PYTEST.some(near) && 'python manage.py test'),
  ],
  [/^pytest\.ini$/, () => ['pytest']],
  [/^tox\.ini$/, (text) => present(/^\[(?:tox|testenv)\]/m.test(text) && 'tox')],
  [/^\.rspec$/, () => ['bundle exec rspec']],
  [/^phpunit\.xml(?:\.dist)?$/, () => ['phpunit']],
];

export function commandsIn(codebase: Codebase): Placed<FolderSummary['commands']['first'][number]>[] {
  return [...codebase.files.values()].flatMap(({ path, role }) => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    // Gradle builds `buildSrc` by itself, as a part of the build's scripts.
    const read =
      role === 'production' && !/(?:^|\/)buildSrc\//.test(path)
        ? READERS.find(([pattern]) => pattern.test(name))?.[1]
        : undefined;
    const near = (other: string): string | undefined => {
      const up = upFrom(folderOf(path)).findIndex((folder) =>
        codebase.files.has(folder ? `${folder}/${other}` : other),
      );
      return up < 0 ? undefined : ('../'.repeat(up) || './') + other;
    };
    const commands = read?.(codebase.text(path), near) ?? [];
    return commands.length ? [[path, { manifest: path, commands }]] : [];
  });
}
