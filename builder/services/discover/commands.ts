// Reads the `docker build` commands of a script, wherever it is written: a Makefile, a shell file or a pipeline's step.
import { parse } from 'unbash';
import { type Repository, resolvePath } from '../../ops/repository/repository.ts';
import type { DockerClue } from './clue.ts';
import { imagesIn } from './names.ts';
import { withValues } from './values.ts';

export const DOCKER_BUILD =
  /(?:\b(?:docker|podman|nerdctl)|\$[({](?:DOCKER|CONTAINER_\w+)[)}])\s+(?:buildx\s+|image\s+)?build\s/;
const SWITCH = /^(?:-q|--(?:push|load|no-cache|pull|rm|force-rm|quiet|squash|compress))$/;
const ASSIGNMENT = /^\s*(?:export\s+)?(\w+)\s*[:?]?=\s*["']?([^\s"';]+)["']?\s*(?:#.*)?$/;
const LOOP = /\bfor\s+(\w+)\s+in\s+([\w./ -]+?)\s*(?:;|$)/;
const MAX_TURNS = 100;

export interface Written {
  context?: string | undefined;
  dockerfile?: string | undefined;
  target?: string | undefined;
  tags: readonly string[];
  /** As `NAME=value`. */
  args?: readonly string[];
}

/** The build that some options state, if from one of `folders` they lead to a Dockerfile. */
export function buildOf(
  repository: Repository,
  file: string,
  folders: readonly string[],
  written: Written,
): DockerClue[] {
  const { context = '.', dockerfile = `${context}/Dockerfile`, target, tags } = written;
  const from = folders.find((folder) => repository.tree.has(resolvePath(folder, dockerfile) ?? ''));
  if (from === undefined) return [];
  const args = Object.fromEntries(
    (written.args ?? [])
      .map((pair) => pair.trim().split(/=(.*)/s))
      .filter(([, value]) => value && !value.includes('$')),
  );
  const path = resolvePath(from, context);
  const known = path !== undefined && repository.tree.under(path).length ? path : undefined;
  return [
    {
      file,
      images: tags.flatMap(imagesIn),
      build: { dockerfile: resolvePath(from, dockerfile) ?? '', context: known, target, args },
    },
  ];
}

function optionsOf(line: string): Written {
  const [statement] = parse(`build ${line}`).commands;
  const whole = statement?.command;
  const command = whole?.type === 'AndOr' || whole?.type === 'Pipeline' ? whole.commands[0] : whole;
  const words =
    command?.type === 'Command' ? command.args.flatMap((word) => (word.type === 'Word' ? word.value : [])) : [];
  const options: [string, string][] = [];
  const places: string[] = [];
  for (let i = 0; i < words.length; i++) {
    const word = words[i] ?? '';
    const [flag = '', value] = word.split(/=(.*)/s);
    if (!word.startsWith('-')) places.push(word);
    else if (!SWITCH.test(flag)) options.push([flag, value ?? words[++i] ?? '']);
  }
  const all = (...flags: string[]): string[] =>
    options.filter(([flag]) => flags.includes(flag)).map(([, value]) => value);
  const context = places.findLast((place) => !place.startsWith('$')) ?? '$';
  return {
    context,
    dockerfile: all('-f', '--file')[0],
    target: all('--target')[0],
    tags: all('-t', '--tag'),
    args: all('--build-arg'),
  };
}

/** `folders` are where the script may be run from. A `cd` to a folder that is not spelled out leaves only the root. */
export function buildsIn(
  repository: Repository,
  file: string,
  script: string,
  folders: readonly string[],
): DockerClue[] {
  const values = new Map(['PWD', 'CURDIR', 'pwd'].map((name) => [name, '.']));
  let loop: [string, string][] = [['', '']];
  let moved: string | undefined;
  return script
    .replace(/\\\r?\n/g, ' ')
    .split(/\r?\n/)
    .filter((line) => !/^\s*#/.test(line) && line.length < 4000)
    .flatMap((written) => {
      const line = written.replaceAll('$$', '$');
      const [, name, value] = ASSIGNMENT.exec(line) ?? [];
      if (name && value) values.set(name, withValues(value, values));
      const [, variable, list] = LOOP.exec(withValues(line, values)) ?? [];
      if (variable && list)
        loop = list
          .split(/ +/)
          .slice(0, MAX_TURNS)
          .map((each) => [variable, each]);
      const build = DOCKER_BUILD.exec(line);
      const cd = /\b(?:cd|pushd)\s+["']?([^\s"';&]+)/.exec(line.slice(0, build?.index))?.[1];
      const into = cd ?? moved;
      // Make runs each line in a shell of its own, and so does a line in brackets.
      if (cd && !/^\t|^\s*\(/.test(line)) moved = cd;
      if (/\bpopd\b|\bcd\s+(?:-|\.\.)/.test(line)) moved = undefined;
      if (!build) return [];
      return loop.flatMap((turn) => {
        const fill = (text: string): string => withValues(withValues(text, new Map([turn])), values);
        const options = optionsOf(fill(line.slice(build.index + build[0].length)));
        const isLost = into !== undefined && fill(into).includes('$');
        if (isLost && !`${options.dockerfile ?? options.context}`.replace(/^\.\//, '').includes('/')) return [];
        const from = isLost ? [''] : folders.flatMap((folder) => resolvePath(folder, fill(into ?? '.')) ?? []);
        return buildOf(repository, file, from, options);
      });
    });
}
