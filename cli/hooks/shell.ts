import { resolve } from 'node:path';
import { type AndOr, type Command, type CommandArgument, type PipelineNode, parse, type Statement } from 'unbash';
import { type Read, readOf } from './programs.ts';

export interface CommandLine {
  /** The value of a leading EDGEPLANE_RAW, by which an agent bypasses the guard. */
  bypass?: string;
  /** The commands that read files, each with the folder that it runs in. */
  reads: (Read & { cwd: string })[];
  /** The line without the EDGEPLANE_RAW assignments that stand before its commands. */
  plain: string;
}

const BYPASS = /^EDGEPLANE_RAW=(.*)$/s;
/** Later stages that only show or count what they are given. Any other needs the bytes themselves. */
const VIEWERS = /^(head|tail|grep|egrep|rg|sed|wc|sort|uniq|cut|cat|nl|less|more)$/;
/** What may stand beside a read in a line that is stopped. Anything else is work that must run, and may change the files. */
const ONLY_LOOKS = /^(ls|pwd|echo|git status)( |$)/;
const LITERAL_PARTS = new Set(['Literal', 'SingleQuoted', 'AnsiCQuoted', 'Glob']);

/** A word's value, unless only the running shell could know it. */
function literal(word: CommandArgument): string | undefined {
  if (word.type !== 'Word' || word.text.startsWith('~')) return undefined;
  const parts = (word.parts ?? []).flatMap(
    (part) => (part.type === 'DoubleQuoted' ? part.parts : [part]) as { type: string }[],
  );
  return parts.every(({ type }) => LITERAL_PARTS.has(type)) ? word.value : undefined;
}

class Walk {
  bypass: string | undefined;
  reads: CommandLine['reads'] = [];
  hatches: { pos: number; end: number }[] = [];
  doesMore = false;

  /** Unknown once the line has moved to a folder that it does not spell out. */
  constructor(private cwd: string | undefined) {}

  /** Loops, conditions and functions are scripts rather than questions, and pass. */
  visit(node: Statement | AndOr | PipelineNode): void {
    if (node.type === 'Statement') this.visit(node.command);
    else if (node.type === 'AndOr') for (const each of node.commands) this.visit(each);
    else if (node.type === 'Command') this.command(node, true);
    else if (node.type === 'Pipeline') {
      const [first, ...later] = node.commands;
      const shown = later.every(
        (each) => each.type === 'Command' && !each.redirects.length && VIEWERS.test(each.name?.value ?? ''),
      );
      if (first?.type === 'Command') this.command(first, shown);
      else this.doesMore = true;
    } else if (node.type === 'Subshell' || node.type === 'BraceGroup') {
      const { cwd } = this;
      for (const each of node.body.commands) this.visit(each);
      if (node.type === 'Subshell') this.cwd = cwd;
    } else this.doesMore = true;
  }

  private command({ prefix, name, args, redirects }: Command, shown: boolean): void {
    for (const each of prefix) {
      if (each.type !== 'Assignment' || each.name !== 'EDGEPLANE_RAW' || each.value.type !== 'Word') continue;
      this.bypass ??= each.value.value;
      if (name && /^\w+$/.test(each.value.value)) this.hatches.push(each);
    }
    const words = name ? [name, ...args] : [];
    if (['env', 'export', 'command'].includes(name?.text ?? '')) words.shift();
    while (words[0] && /^['"]?\w+=/.test(words[0].text)) {
      // Only an unquoted name is an assignment.
      this.bypass ??= BYPASS.exec(words.shift()?.text ?? '')?.[1]?.replace(/["']/g, '');
    }
    const [program, ...values] = words.map(literal);
    const known = values.every((value) => value !== undefined);
    if (program === 'cd' || program === 'pushd' || program === 'popd') {
      const [to] = values;
      this.cwd = this.cwd && to && values.length === 1 && to !== '-' ? resolve(this.cwd, to) : undefined;
    } else if (program && known && shown && this.cwd && redirects.length === 0) {
      const read = readOf(program.replace(/^.*\//, ''), values);
      if (read?.paths.every((path) => path !== '-' && path !== '')) this.reads.push({ ...read, cwd: this.cwd });
      else if (!ONLY_LOOKS.test([program, ...values].join(' '))) this.doesMore = true;
    } else if (words.length) this.doesMore = true;
  }
}

/** The reads of files that a command line makes only to show them. A line that does more, or does not parse, makes none. */
export function parseCommandLine(line: string, cwd: string): CommandLine {
  const script = parse(line);
  const walk = new Walk(cwd);
  for (const statement of script.commands) walk.visit(statement);
  if (script.errors?.length) return { reads: [], plain: line };
  const plain = walk.hatches.reduceRight(
    (text, { pos, end }) => text.slice(0, pos) + text.slice(end).replace(/^[ \t]+/, ''),
    line,
  );
  return { bypass: walk.bypass, reads: walk.doesMore ? [] : walk.reads, plain };
}
