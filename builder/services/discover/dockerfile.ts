// Reads a Dockerfile: what the stages behind one target copy from the context, and what they run.
import {
  type Arg,
  DockerfileParser,
  type Env,
  type From,
  type Instruction,
  type JSONInstruction,
} from 'dockerfile-ast';
import { withValues } from './values.ts';

export interface Stage {
  name: string;
  /** The image or the stage that it starts from. */
  from: string;
  /** The stages that it copies from. */
  needs: string[];
  /** Paths of the context. A variable with no value stays as written. */
  copies: string[];
  /** Its RUN, CMD, ENTRYPOINT and WORKDIR lines, and its copies from other stages. */
  commands: string[];
  /** Its own ENTRYPOINT and CMD. */
  starts: string;
  /** What its ENV lines set. */
  variables: [name: string, value: string][];
}

function pathsOf(instruction: JSONInstruction): string[] {
  const quoted = instruction.getJSONStrings().map((each) => each.getJSONValue());
  return quoted.length ? quoted : instruction.getArguments().map((each) => each.getValue().replace(/^"|"$/g, ''));
}

export function stagesOf(text: string, args: Readonly<Record<string, string>> = {}): Stage[] {
  const stages: Stage[] = [];
  const values = new Map(Object.entries(args));
  const lineOf = (instruction: Instruction): string => withValues(instruction.getArgumentsContent() ?? '', values);
  for (const instruction of DockerfileParser.parse(text).getInstructions()) {
    const keyword = instruction.getKeyword();
    const stage = stages.at(-1);
    if (keyword === 'ARG' || keyword === 'ENV') {
      for (const property of (instruction as Arg | Env).getProperties()) {
        const [name, value] = [property.getName(), property.getValue()];
        if (value && keyword === 'ENV') stage?.variables.push([name, withValues(value, values)]);
        if (value && !Object.hasOwn(args, name)) values.set(name, withValues(value, values));
      }
    } else if (keyword === 'FROM') {
      const name = (instruction as From).getBuildStage()?.toLowerCase() ?? String(stages.length);
      const from = withValues((instruction as From).getImage() ?? '', values).toLowerCase();
      stages.push({ name, from, needs: [], copies: [], commands: [], starts: '', variables: [] });
    } else if (stage && (keyword === 'COPY' || keyword === 'ADD')) {
      const copy = instruction as JSONInstruction;
      const from = copy.getFlags().find((flag) => flag.getName() === 'from');
      const paths = pathsOf(copy)
        .slice(0, -1)
        .map((path) => withValues(path, values));
      if (from) {
        stage.needs.push(from.getValue()?.toLowerCase() ?? '');
        stage.commands.push(`COPY ${paths.join(' ')}`);
      } else stage.copies.push(...paths.filter((path) => !/^<<|:\/\//.test(path)));
    } else if (stage && /^(?:RUN|CMD|ENTRYPOINT|WORKDIR)$/.test(keyword)) {
      const line = lineOf(instruction).replace(/["',[\]]/g, ' ');
      stage.commands.push(`${keyword} ${line}`);
      if (keyword === 'CMD' || keyword === 'ENTRYPOINT') stage.starts += line;
      if (keyword !== 'RUN') continue;
      for (const mount of (instruction as JSONInstruction).getFlags()) {
        const option = (name: string): string | undefined => mount.getOption(name)?.getValue() ?? undefined;
        if (mount.getName() === 'mount' && (option('type') ?? 'bind') === 'bind' && !option('from'))
          stage.copies.push(option('source') ?? '.');
      }
    }
  }
  return stages;
}

/** The target, which is the last stage unless one is named, and then the stages that it is built from. */
export function stagesBehind(stages: readonly Stage[], target?: string): Stage[] {
  const find = (name: string): Stage | undefined => stages.find((stage, i) => stage.name === name || `${i}` === name);
  const last = (target && find(target.toLowerCase())) || stages.at(-1);
  const found = new Set(last ? [last] : []);
  for (const { from, needs } of found)
    for (const stage of [from, ...needs].flatMap((name) => find(name) ?? [])) found.add(stage);
  return [...found];
}
