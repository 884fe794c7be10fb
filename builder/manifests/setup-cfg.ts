// Reads Python's INI files: setup.cfg, pytest.ini and tox.ini.
import type { Dependency } from './manifest.ts';
import type { PythonProject } from './python.ts';
import { normalName, parseRequirement, scopeOfGroup } from './requirements.ts';

type Lines = { text: string; line: number }[];

/** The values of an INI file by `section key`, each as its non-empty lines. */
function readOptions(text: string, report: (reason: string) => void): Map<string, Lines> {
  const options = new Map<string, Lines>();
  let section: string | undefined;
  let open: { lines: Lines; indent: number } | undefined;
  for (const [i, raw] of text.split('\n').entries()) {
    const content = raw.replace(/\s#.*/, '').trim();
    if (!content || /^[#;]/.test(content)) continue;
    const indent = raw.length - raw.trimStart().length;
    const [, key, value] = /^([^=:[]+)[=:](.*)$/.exec(content) ?? [];
    if (open && indent > open.indent) open.lines.push({ text: content, line: i + 1 });
    else if (/^\[.+\]$/.test(content)) [section, open] = [content.slice(1, -1).trim(), undefined];
    else if (key && section) {
      open = { lines: value?.trim() ? [{ text: value.trim(), line: i + 1 }] : [], indent };
      options.set(`${section} ${key.trim().toLowerCase().replaceAll('-', '_')}`, open.lines);
    } else {
      report(`neither a section nor an option of one: line ${i + 1}`);
      return new Map();
    }
  }
  return options;
}

function scopeOf(key: string): Dependency['scope'] | undefined {
  if (key === 'options install_requires') return 'runtime';
  if (key === 'options setup_requires') return 'build';
  if (key === 'options tests_require') return 'test';
  return key.startsWith('options.extras_require ') ? scopeOfGroup(key, 'optional') : undefined;
}

/** Reads pytest.ini or tox.ini. Only the import path is needed, so syntax that is not understood is not reported. */
export function readPytestIni(_file: string, text: string): PythonProject {
  const lines = readOptions(text, () => {}).get('pytest pythonpath') ?? [];
  return { roots: lines.flatMap((entry) => entry.text.split(/\s+/)) };
}

export function readSetupCfg(file: string, text: string, report: (reason: string) => void): PythonProject {
  const options = readOptions(text, report);
  const values = (key: string): string[] => options.get(key)?.map((entry) => entry.text) ?? [];
  const dependencies = [...options].flatMap(([key, lines]) => {
    const scope = scopeOf(key);
    return lines.flatMap(({ text: entry, line }) => {
      if (!scope || /^file:|^%\(/.test(entry)) return [];
      // A semicolon separates requirements on one line, unless an environment marker follows it.
      const found = entry
        .split(/;(?!\s*\(?\s*(?:python_|sys_|platform_|os_|implementation_|extra\b))/)
        .map(parseRequirement);
      if (!found[0]) report(`not a requirement: line ${line}`);
      return found.flatMap((requirement) => (requirement ? [{ ...requirement, scope, line }] : []));
    });
  });
  const [[name], [version]] = [values('metadata name'), values('metadata version')];
  const roots = [
    ...values('options package_dir').flatMap((entry) => /^=\s*(.+)/.exec(entry)?.[1] ?? []),
    ...values('options.packages.find where'),
    ...values('tool:pytest pythonpath').flatMap((entry) => entry.split(/\s+/)),
  ];
  if (!name && dependencies.length === 0) return { roots };
  const stated = version && !/^(?:attr|file):/.test(version) ? version : null;
  const published = name ? normalName(name) : null;
  return { manifest: { file, ecosystem: 'pypi', name: published, version: stated, dependencies }, roots };
}
