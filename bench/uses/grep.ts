// Runs `git grep -nw` for many names at once, and reads the files that it finds. One process for each is far slower.
import { execFileSync, spawnSync } from 'node:child_process';
import { append } from '../../src/common/collections.ts';

export interface GrepLine {
  file: string;
  line: number;
  /** How many characters grep prints for it. */
  length: number;
}

/** The indexes at which a name stands in a line as a word, by git's rule. */
export function indexesOf(name: string, text: string): number[] {
  const indexes: number[] = [];
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1))
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + name.length))) indexes.push(at);
  return indexes;
}

/** The lines of each name. */
export function grepAll(clone: string, commit: string, names: readonly string[]): Map<string, GrepLine[]> {
  const args = ['-C', clone, 'grep', '-nwIFz', ...names.flatMap((name) => ['-e', name]), commit];
  const { stdout, status, stderr } = spawnSync('git', args, { encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(`git grep failed: ${stderr}`);
  const found = new Map<string, GrepLine[]>();
  for (const row of stdout.split('\n').slice(0, -1)) {
    const [file = '', line, text = ''] = row.slice(commit.length + 1).split('\0');
    for (const name of names)
      if (indexesOf(name, text).length)
        append(found, name, { file, line: Number(line), length: row.length - commit.length });
  }
  return found;
}

export function readTexts(clone: string, commit: string, files: readonly string[]): Map<string, string> {
  const input = files.map((file) => `${commit}:${file}\n`).join('');
  const bytes = execFileSync('git', ['-C', clone, 'cat-file', '--batch=%(objectsize)'], { input, maxBuffer: 2 ** 30 });
  const texts = new Map<string, string>();
  let at = 0;
  for (const file of files) {
    const start = bytes.indexOf('\n', at) + 1;
    const end = start + Number(bytes.toString('utf8', at, start));
    texts.set(file, new TextDecoder().decode(bytes.subarray(start, end)));
    at = end + 1;
  }
  return texts;
}
