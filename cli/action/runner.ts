// What a step says to GitHub's runner: https://docs.github.com/en/actions/reference/workflows-and-actions/workflow-commands
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';

/** The runner obeys commands that it finds in the log, and a file's name could be one. */
export function log(text: string): void {
  const token = randomUUID();
  process.stdout.write(`::stop-commands::${token}\n${text.trimEnd()}\n::${token}::\n`);
}

export function annotate(level: 'notice' | 'warning' | 'error', message: string): void {
  process.stdout.write(`::${level} title=Edgeplane::${message.replace(/[%\r\n]/g, encodeURIComponent)}\n`);
}

function append(variable: string, text: string): void {
  const file = process.env[variable];
  if (file) appendFileSync(file, text);
}

export function setOutputs(outputs: Record<string, string | boolean>): void {
  const end = randomUUID();
  for (const [name, value] of Object.entries(outputs)) append('GITHUB_OUTPUT', `${name}<<${end}\n${value}\n${end}\n`);
}

export const addSummary = (markdown: string): void => append('GITHUB_STEP_SUMMARY', `${markdown}\n\n`);
