// Reads requirements.txt, and the requirement strings that other Python manifests hold too.
import type { Dependency } from './manifest.ts';
import type { PythonProject } from './python.ts';

const REQUIREMENT = /^([A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?)\s*(?:\[[^\]]*\])?\s*(@.*|\(?\s*[<>=!~][^;]*)?(?:;.*)?$/s;

/** Normalises a distribution's name as the package index does, so that `Foo_Bar` equals `foo-bar`. */
export const normalName = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/[-_.]+/g, '-');

/** Parses one requirement in the form of PEP 508. Undefined for anything else. */
export function parseRequirement(text: string): Pick<Dependency, 'name' | 'version'> | undefined {
  const [, name, rest = ''] = REQUIREMENT.exec(text.trim()) ?? [];
  const version = rest.startsWith('@') ? rest.slice(1).split(/\s;/)[0]?.trim() : rest.replace(/[()]/g, '').trim();
  return name ? { name: normalName(name), version: version || null } : undefined;
}

/** What a group of dependencies is for, going by its name. */
export function scopeOfGroup(name: string, otherwise: Dependency['scope']): Dependency['scope'] {
  if (/(?:^|[^a-z])test(?:s|ing)?(?:[^a-z]|$)/i.test(name)) return 'test';
  return /(?:^|[^a-z])(?:dev(?:el(?:op(?:ment)?)?)?|docs?|lint(?:ing)?|ci|typing|local)(?:[^a-z]|$)/i.test(name)
    ? 'dev'
    : otherwise;
}

export function readRequirements(file: string, text: string, report: (reason: string) => void): PythonProject {
  const scope = scopeOfGroup(file.split('/').slice(-2).join('/'), 'runtime');
  const dependencies: Dependency[] = [];
  const unread: number[] = [];
  const lines = text.split('\n');
  for (let i = 0; i < lines.length; i++) {
    const line = i + 1;
    let entry = (lines[i] as string).replace(/(?:^|\s)#.*/, '').trim();
    while (entry.endsWith('\\')) entry = `${entry.slice(0, -1)} ${lines[++i] ?? ''}`.replace(/\s#.*/, '').trim();
    const egg = /[#&]egg=([\w.-]+)/.exec(entry)?.[1];
    const found = parseRequirement(entry.replace(/\s--.*/, ''));
    const isPlace = /^[-./~$]|^[\w+]+:\/\/|^[\w.-]+\/|^[^\s@]+\.(?:whl|zip|tar\.gz)$/.test(entry);
    if (found && !isPlace) dependencies.push({ ...found, scope, line });
    else if (egg) dependencies.push({ name: normalName(egg), version: null, scope, line });
    else if (entry && !isPlace) unread.push(line);
  }
  if (unread.length) report(`not a requirement: line ${unread.slice(0, 5).join(', ')}${unread.length > 5 ? '…' : ''}`);
  return { manifest: { file, ecosystem: 'pypi', name: null, version: null, dependencies }, roots: [] };
}
