// Reads the dependencies and import roots of a pyproject.toml, in the standard tables and those of common tools.
import { posix } from 'node:path';
import { parse, TomlError } from 'smol-toml';
import { asTable, asTexts } from './each.ts';
import type { Dependency } from './manifest.ts';
import type { PythonProject } from './python.ts';
import { normalName, parseRequirement, scopeOfGroup } from './requirements.ts';

type Scope = Dependency['scope'];
type Group = [heading: string, entries: unknown, scope: Scope];

const at = (value: unknown, path: string): unknown =>
  path.split('.').reduce((table, key) => asTable(table)[key], value);
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

/** The parser keeps no positions, so entries are found again in the text, each after the heading of its group. */
function lineOf(text: string, group: string, entry: RegExp): number {
  const blanked = text.replace(/^[ \t]*#.*/gm, (comment) => ' '.repeat(comment.length));
  const heading = Math.max(0, blanked.search(new RegExp(`(?:^\\s*|[.[])["']?${escaped(group)}["']?\\s*[=\\].]`, 'm')));
  const found = blanked.slice(heading).search(entry);
  return text.slice(0, heading + Math.max(0, found)).split('\n').length;
}

const escaped = (text: string): string => text.replace(/[^\w]/g, '\\$&');

function listedDependencies(root: unknown, text: string, report: (reason: string) => void): Dependency[] {
  const groups = (path: string, otherwise: Scope): Group[] =>
    Object.entries(asTable(at(root, path))).map(([name, list]) => [name, list, scopeOfGroup(name, otherwise)]);
  const lists: Group[] = [
    ['dependencies', at(root, 'project.dependencies'), 'runtime'],
    ...groups('project.optional-dependencies', 'optional'),
    ...groups('dependency-groups', 'dev'),
    ...groups('tool.pdm.dev-dependencies', 'dev'),
    ['dev-dependencies', at(root, 'tool.uv.dev-dependencies'), 'dev'],
    ['requires', at(root, 'build-system.requires'), 'build'],
  ];
  return lists.flatMap(([group, list, scope]) =>
    asTexts(list).flatMap((entry) => {
      const line = lineOf(text, group, new RegExp(`["']${escaped(entry.split(/["';]/)[0] ?? '')}["';\\\\]`));
      const found = parseRequirement(entry);
      if (!found && !entry.startsWith('-e ')) report(`not a requirement: line ${line}`);
      return found ? [{ ...found, scope, line }] : [];
    }),
  );
}

function poetryDependencies(poetry: unknown, text: string): Dependency[] {
  const versionsOf = (option: unknown): string[] => asTexts(at(option, 'version') ?? option);
  const tables: Group[] = [
    ['poetry.dependencies', at(poetry, 'dependencies'), 'runtime'],
    ['poetry.dev-dependencies', at(poetry, 'dev-dependencies'), 'dev'],
    ...Object.entries(asTable(at(poetry, 'group'))).map(
      ([name, group]): Group => [
        `group.${name}`,
        at(group, 'dependencies'),
        name === 'main' ? 'runtime' : scopeOfGroup(name, 'dev'),
      ],
    ),
  ];
  return tables.flatMap(([group, table, scope]) =>
    Object.entries(asTable(table))
      .filter(([name]) => name !== 'python')
      .map(([name, wanted]) => ({
        name: normalName(name),
        version: listOf(wanted).flatMap(versionsOf).join(' || ') || null,
        scope: at(wanted, 'optional') === true ? 'optional' : scope,
        line: lineOf(text, group, new RegExp(`^[ \\t]*["']?${escaped(name)}["']?\\s*[=.]`, 'm')),
      })),
  );
}

function rootsOf(tool: unknown): string[] {
  return [
    ...asTexts(at(tool, 'setuptools.packages.find.where')),
    ...asTexts(asTable(at(tool, 'setuptools.package-dir'))['']),
    ...listOf(at(tool, 'poetry.packages')).flatMap((entry) => asTexts(at(entry, 'from'))),
    ...asTexts(at(tool, 'hatch.build.targets.wheel.packages')).map((folder) => posix.dirname(folder)),
    ...asTexts(at(tool, 'pdm.build.package-dir')),
    ...asTexts(at(tool, 'maturin.python-source')),
    ...asTexts(at(tool, 'pytest.ini_options.pythonpath') ?? at(tool, 'pytest.pythonpath')).flatMap((entry) =>
      entry.split(/\s+/),
    ),
  ];
}

function parsed(text: string, report: (reason: string) => void): unknown {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    report(`${error.message.split('\n')[0]} at line ${error.line}`);
    return undefined;
  }
}

export function readPytestToml(_file: string, text: string, report: (reason: string) => void): PythonProject {
  return { roots: asTexts(at(parsed(text, report), 'pytest.pythonpath')) };
}

export function readPyproject(file: string, text: string, report: (reason: string) => void): PythonProject {
  const root = parsed(text, report);
  if (!root) return { roots: [] };
  const stated = (key: string): string | undefined =>
    asTexts(at(root, `project.${key}`) ?? at(root, `tool.poetry.${key}`))[0];
  const written = stated('name');
  const name = written ? normalName(written) : null;
  const dependencies = [...listedDependencies(root, text, report), ...poetryDependencies(at(root, 'tool.poetry'), text)]
    // An extra may name the project itself, to take in its other extras.
    .filter((dependency) => dependency.name !== name);
  const roots = rootsOf(at(root, 'tool'));
  if (name === null && dependencies.length === 0) return { roots };
  return { manifest: { file, ecosystem: 'pypi', name, version: stated('version') ?? null, dependencies }, roots };
}
