import { posix } from 'node:path';
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { Source } from '../languages/syntax.ts';
import type { Problem, Tree } from '../tree.ts';
import { foldersAbove, readEach } from './each.ts';
import type { Dependency, Manifest } from './manifest.ts';

export interface DotnetProject {
  manifest: Manifest;
  /** The paths of the project files that it refers to. */
  references: string[];
  /** The namespaces that its `<Using>` items open in every file. */
  usings: string[];
}

/** A property or an item. */
interface Entry {
  element: XmlElement;
  file: string;
  line: number;
}

const elements = (of: XmlElement): XmlElement[] => of.children.filter((node) => node instanceof XmlElement);

const metadata = ({ element }: Entry, name: string): string | undefined =>
  element.attributes[name] ??
  elements(element)
    .find((child) => child.name === name)
    ?.text.trim();

function entriesOf(text: string, file: string): Entry[] {
  const { root } = parseXml(text, { includeOffsets: true });
  if (root?.name !== 'Project') throw new Error('its root element is not <Project>');
  const source = new Source(text);
  return elements(root).flatMap((group) =>
    elements(group).map((element) => ({ element, file, line: source.lineAt(element.start) })),
  );
}

/** Every .csproj, with the nearest Directory.Build.props and Directory.Packages.props. Conditions are not evaluated. */
export function readDotnetProjects(tree: Tree, report: (problem: Problem) => void): DotnetProject[] {
  const files = readEach(tree, /\.csproj$|(?:^|\/)Directory\.(?:Build|Packages)\.props$/, entriesOf, report);
  const read = (file: string) => {
    const nearest = (name: string): Entry[] =>
      foldersAbove(file)
        .map((folder) => files.get(posix.join(folder, name)))
        .find(Boolean) ?? [];
    const entries = [
      ...nearest('Directory.Build.props'),
      ...nearest('Directory.Packages.props'),
      ...(files.get(file) ?? []),
    ];
    const all = (name: string): Entry[] => entries.filter(({ element }) => element.name === name);
    const raw = (name: string): string | undefined => all(name).at(-1)?.element.text.trim() || undefined;
    const expand = (text: string | undefined): string | undefined =>
      text?.replace(/\$\((\w+)\)/g, (whole, name: string) => raw(name) ?? whole);
    const name = expand(raw('PackageId') ?? raw('AssemblyName')) ?? posix.basename(file, '.csproj');
    return { all, expand, name, version: expand(raw('Version') ?? raw('VersionPrefix')) ?? null };
  };
  const projects = new Map(
    [...files.keys()].filter((file) => file.endsWith('.csproj')).map((file) => [file, read(file)]),
  );

  return [...projects].map(([file, { all, expand, name, version }]) => {
    const included = (kind: string): (Entry & { include: string })[] =>
      all(kind).flatMap((entry) => {
        const include = metadata(entry, 'Include');
        return include ? [{ ...entry, include, line: entry.file === file ? entry.line : 1 }] : [];
      });
    const central = new Map(included('PackageVersion').map((entry) => [entry.include, metadata(entry, 'Version')]));
    const packages = included('PackageReference').map(
      (entry): Dependency => ({
        name: entry.include,
        version:
          expand(metadata(entry, 'Version') ?? metadata(entry, 'VersionOverride') ?? central.get(entry.include)) ??
          null,
        scope: metadata(entry, 'PrivateAssets')?.toLowerCase() === 'all' ? 'build' : 'runtime',
        line: entry.line,
      }),
    );
    const references = included('ProjectReference').map(({ include, line }) => ({
      path: posix.join(posix.dirname(file), include.replaceAll('\\', '/')),
      line,
    }));
    const siblings = references.flatMap(({ path, line }): Dependency[] => {
      const other = projects.get(path);
      return other ? [{ name: other.name, version: null, scope: 'runtime', line }] : [];
    });
    return {
      manifest: { file, ecosystem: 'nuget', name, version, dependencies: [...packages, ...siblings] },
      references: references.map(({ path }) => path),
      usings: included('Using').flatMap((entry) =>
        metadata(entry, 'Alias') || metadata(entry, 'Static') ? [] : entry.include,
      ),
    };
  });
}
