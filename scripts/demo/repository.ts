import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';

export interface Step {
  message: string;
  hoursAgo: number;
  tag?: string;
  files?: Record<string, string>;
  append?: Record<string, string>;
}

/** Makes a git repository of these commits, whatever the user's own git settings, and gives their shas, newest first. */
export function makeRepository(dir: string, steps: readonly Step[]): string[] {
  mkdirSync(dir, { recursive: true });
  const git = (args: string[], hoursAgo = 0): string => {
    const identity = {
      NAME: 'Shop',
      EMAIL: 'shop@example.invalid',
      DATE: `${Math.floor(Date.now() / 1000) - hoursAgo * 3600} +0000`,
    };
    const signed = ['AUTHOR', 'COMMITTER'].flatMap((who) =>
      Object.entries(identity).map(([key, value]) => [`GIT_${who}_${key}`, value]),
    );
    const env = {
      PATH: process.env.PATH,
      GIT_CONFIG_GLOBAL: devNull,
      GIT_CONFIG_NOSYSTEM: '1',
      ...Object.fromEntries(signed),
    };
    return execFileSync('git', args, { cwd: dir, env, encoding: 'utf8' }).trim();
  };
  git(['init', '--quiet', '--initial-branch=main']);
  for (const { message, hoursAgo, tag, files = {}, append = {} } of steps) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), text);
    }
    for (const [path, text] of Object.entries(append)) appendFileSync(join(dir, path), `\n${text}`);
    git(['add', '--all']);
    git(['commit', '--quiet', '--message', message], hoursAgo);
    if (tag) git(['tag', tag]);
  }
  return git(['rev-list', 'HEAD']).split('\n');
}
