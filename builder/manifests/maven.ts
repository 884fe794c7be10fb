import { posix } from 'node:path';
import { parseXml, type XmlElement } from '@rgrove/parse-xml';
import { groupBy } from '../../src/common/collections.ts';
import type { Problem, Tree } from '../source/tree.ts';
import { SourceText } from '../syntax/syntax.ts';
import { readEach } from './each.ts';
import type { Dependency, Manifest } from './manifest.ts';
import { child, elements } from './xml.ts';

const SCOPES: Readonly<Record<string, Dependency['scope']>> = {
  test: 'test',
  provided: 'provided',
  system: 'provided',
};
const MAX_EXPANSIONS = 8;
const MAX_VALUE = 500;

interface Pom {
  file: string;
  source: SourceText;
  project: XmlElement;
}

const textOf = (of: XmlElement | undefined, ...path: string[]): string | undefined =>
  child(of, ...path)?.text.trim() || undefined;

const inherited = ({ project }: Pom, name: string): string | undefined =>
  textOf(project, name) ?? textOf(project, 'parent', name);

function parsePom(text: string, file: string): Pom {
  // Maven accepts HTML's entities, and blank lines before the XML declaration, so this does too.
  const body = text.replace(/^\s*<\?xml[^>]*>/, (declaration) => declaration.replace(/[^\n]/g, ' '));
  const project = parseXml(body, { includeOffsets: true, ignoreUndefinedEntities: true }).root;
  if (project?.name !== 'project') throw new Error('its root element is not <project>');
  if (!textOf(project, 'artifactId')) throw new Error('it has no <artifactId>');
  return { file, source: new SourceText(body), project };
}

/** The pom and then its ancestors, as far as they lie in the tree. */
function lineage(pom: Pom, byArtifact: ReadonlyMap<string | undefined, Pom[]>): Pom[] {
  const line = [pom];
  for (const { file, project } of line) {
    const wanted = child(project, 'parent');
    const named = (wanted && byArtifact.get(textOf(wanted, 'artifactId'))) ?? [];
    const fitting = named.filter((other) => inherited(other, 'groupId') === textOf(wanted, 'groupId'));
    const place = posix.join(posix.dirname(file), textOf(wanted, 'relativePath') ?? '..');
    const parent =
      fitting.find((other) => other.file === place || other.file === posix.join(place, 'pom.xml')) ??
      (fitting.length === 1 ? fitting[0] : undefined);
    if (parent && !line.includes(parent)) line.push(parent);
  }
  return line;
}

function propertyOf(name: string, pom: Pom, line: readonly Pom[]): string | undefined {
  const [, parent, field] = /^(?:project\.|pom\.)?(parent\.)?(groupId|artifactId|version)$/.exec(name) ?? [];
  if (field && name !== field) return parent ? textOf(pom.project, 'parent', field) : inherited(pom, field);
  return (
    line.map(({ project }) => textOf(project, 'properties', name)).find(Boolean) ?? (field && inherited(pom, field))
  );
}

function manifestOf(pom: Pom, line: readonly Pom[]): Manifest {
  const expand = (written: string | undefined): string | undefined => {
    let text = written;
    for (let i = 0; i < MAX_EXPANSIONS && text?.includes('${') && text.length < MAX_VALUE; i++) {
      text = text.replace(/\$\{([^}]+)\}/g, (whole, name: string) => propertyOf(name, pom, line) ?? whole);
    }
    return text;
  };
  const coordinate = (of: XmlElement): string =>
    `${expand(textOf(of, 'groupId')) ?? ''}:${expand(textOf(of, 'artifactId')) ?? ''}`;
  const managedIn = ({ project }: Pom): XmlElement[] =>
    elements(child(project, 'dependencyManagement', 'dependencies'));
  const outermostFirst = line.flatMap(managedIn).reverse();
  const managed = new Map(outermostFirst.map((entry) => [coordinate(entry), entry]));

  const dependencies = new Map<string, Dependency>();
  const add = (entry: XmlElement, stated: XmlElement, fixed?: Dependency['scope']): void => {
    const name = coordinate(entry);
    const read = (field: string): string | undefined =>
      expand(textOf(entry, field) ?? textOf(managed.get(name), field));
    const scope = fixed ?? SCOPES[read('scope') ?? ''] ?? (read('optional') === 'true' ? 'optional' : 'runtime');
    if (!dependencies.has(name))
      dependencies.set(name, { name, version: read('version') ?? null, scope, line: pom.source.lineAt(stated.start) });
  };
  const parent = child(pom.project, 'parent');
  for (const holder of line) {
    for (const entry of elements(child(holder.project, 'dependencies')))
      add(entry, holder === pom ? entry : (parent ?? entry));
  }
  for (const profile of elements(child(pom.project, 'profiles'))) {
    for (const entry of elements(child(profile, 'dependencies')))
      add(entry, entry, textOf(entry, 'scope') ? undefined : 'optional');
  }
  for (const entry of managedIn(pom)) if (textOf(entry, 'scope') === 'import') add(entry, entry, 'build');
  if (parent) add(parent, parent, 'build');

  const group = expand(inherited(pom, 'groupId'));
  return {
    file: pom.file,
    ecosystem: 'maven',
    name: group ? `${group}:${expand(textOf(pom.project, 'artifactId'))}` : null,
    version: expand(inherited(pom, 'version')) ?? null,
    dependencies: [...dependencies.values()],
  };
}

/** Reads every pom.xml, with what it inherits from the parents that lie in the tree. */
export function readMaven(tree: Tree, report: (problem: Problem) => void): Manifest[] {
  const poms = [...readEach(tree, /(?:^|\/)pom\.xml$/, parsePom, report).values()];
  const byArtifact = groupBy(poms, ({ project }) => textOf(project, 'artifactId'));
  return poms.map((pom) => manifestOf(pom, lineage(pom, byArtifact)));
}
