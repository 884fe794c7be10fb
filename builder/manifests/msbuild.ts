import { posix } from 'node:path';
import { parseXml, type XmlElement } from '@rgrove/parse-xml';
import type { Problem, Tree } from '../source/tree.ts';
import { SourceText } from '../syntax/syntax.ts';
import { foldersAbove, readEach } from './each.ts';
import { child, elements } from './xml.ts';

/** A property that repeats itself doubles with each definition, so longer values are left unexpanded. */
const MAX_VALUE = 4096;
const FILE_ABOVE = /\$\(\[MSBuild\]::Get(?:PathOfFileAbove|DirectoryNameOfFileAbove)\(/i;

/** A property, an item or an import. */
interface Entry {
  kind: 'property' | 'item' | 'import';
  element: XmlElement;
  file: string;
  line: number;
  /** Whether the entry, or a group around it, has a condition. */
  conditional: boolean;
}

export interface Item extends Omit<Entry, 'element' | 'kind'> {
  /** The item's type in lower case, since MSBuild ignores the case of names. */
  type: string;
  /** Reads an attribute or a child element, with its properties expanded. */
  metadata(name: string): string | undefined;
}

/** A project file with all that it imports. Paths that start with `/` start at the root of the tree. */
export interface Evaluated {
  items: Item[];
  property(name: string): string | undefined;
}

function entriesOf(text: string, file: string): Entry[] {
  const { root } = parseXml(text, { includeOffsets: true });
  if (root?.name !== 'Project') throw new Error('its root element is not <Project>');
  const source = new SourceText(text);
  const within = (parent: XmlElement, outer: boolean): Entry[] =>
    elements(parent).flatMap((element): Entry | Entry[] => {
      const conditional = outer || element.name === 'Choose' || element.attributes.Condition !== undefined;
      const entry = { element, file, line: source.lineAt(element.start), conditional };
      if (parent.name === 'PropertyGroup') return { ...entry, kind: 'property' };
      if (parent.name === 'ItemGroup') return { ...entry, kind: 'item' };
      if (element.name === 'Import') return { ...entry, kind: 'import' };
      return /Group$|^(?:Choose|When|Otherwise)$/.test(element.name) ? within(element, conditional) : [];
    });
  return within(root, false);
}

/** Turns a path as a project file writes it, often with backslashes, into a path of the tree. */
export function treePath(folder: string, written: string): string {
  const path = written.trim().replaceAll('\\', '/');
  return posix.join(path.startsWith('/') ? '.' : folder, path);
}

/** Reads project files as MSBuild does, except that every condition is taken to hold. */
export class MsBuild {
  readonly projects: string[];
  private readonly files: Map<string, Entry[]>;

  constructor(tree: Tree, report: (problem: Problem) => void) {
    this.files = readEach(tree, /\.csproj$|(?:^|\/)Directory\.(?:Build|Packages)\.props$/, entriesOf, report);
    this.projects = [...this.files.keys()].filter((file) => file.endsWith('.csproj'));
    const paths = tree.paths.filter((path) => !this.files.has(path));
    const imported = { paths, text: (path: string) => tree.text(path) };
    // Other tools use these extensions too, so a file that is no project is not reported.
    for (const [file, entries] of readEach(imported, /\.(?:props|targets|projitems)$/, entriesOf, () => {}))
      this.files.set(file, entries);
  }

  evaluate(project: string): Evaluated {
    const properties = new Map([
      ['msbuildprojectname', posix.basename(project, '.csproj')],
      ['msbuildprojectdirectory', posix.join('/', posix.dirname(project))],
    ]);
    const expand = (text: string, file: string): string => {
      const expanded = text.replace(/\$\((\w+)\)/g, (whole, name: string) =>
        /^MSBuildThisFileDirectory$/i.test(name)
          ? posix.join('/', posix.dirname(file), '/')
          : (properties.get(name.toLowerCase()) ?? whole),
      );
      return expanded.length > MAX_VALUE ? text : expanded;
    };
    const items: Item[] = [];
    const seen = new Set<string>();
    const read = (file: string | undefined): void => {
      if (file === undefined || seen.has(file)) return;
      seen.add(file);
      for (const { kind, element, line, conditional } of this.files.get(file) ?? []) {
        const metadata = (name: string): string | undefined => {
          const text = element.attributes[name] ?? child(element, name)?.text.trim();
          return text && expand(text, file);
        };
        if (kind === 'property') properties.set(element.name.toLowerCase(), expand(element.text.trim(), file));
        else if (kind === 'import') read(this.imported(metadata('Project') ?? '', file));
        else items.push({ type: element.name.toLowerCase(), file, line, conditional, metadata });
      }
    };
    for (const name of ['Directory.Build.props', 'Directory.Packages.props']) read(this.nearest(name, project));
    read(project);
    read(this.nearest('Directory.Build.targets', project));
    return { items, property: (name) => expand(properties.get(name.toLowerCase()) ?? '', project) || undefined };
  }

  private nearest(name: string, from: string): string | undefined {
    return foldersAbove(from)
      .map((folder) => posix.join(folder, name))
      .find((path) => this.files.has(path));
  }

  private imported(written: string, by: string): string | undefined {
    if (!FILE_ABOVE.test(written)) return treePath(posix.dirname(by), written);
    const name = /[\w.-]{1,200}\.(?:props|targets)\b/.exec(written)?.[0] ?? posix.basename(by);
    return this.nearest(name, name === posix.basename(by) ? posix.dirname(by) : by);
  }
}
