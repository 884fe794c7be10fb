// The prompt hook, which adds what the graph knows of a prompt's subject before the agent begins.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { type Ask, connect } from '../setup/ask.ts';
import { readJson, replaceFile, type Setup, stateFolder } from '../setup/state.ts';

const MAX_CHARACTERS = 10_000;
const ONCE_IN_MS = 600_000;
const TIMEOUT_MS = 10_000;
const MAX_QUERY_LENGTH = 500;
const MAX_WORDS = 8;

const PREFACE = "Edgeplane's explore was run on this prompt. Its answer quotes the repository's committed files:\n";

const STRUCTURAL = new RegExp(
  [
    String.raw`(who|what|which \w+) (calls?|uses?|implements?|extends?|imports?|handles?|depends? on|overrides?)`,
    'where (is|are|do|does)',
    String.raw`how (does|do(?! (i|you)\b)|is|are(?! you\b))`,
    'what (would |will |could )?(breaks?|happens (when|if))',
    '(callers?|callees?|usages?|implementations?) of',
    'call (graph|path|chain|sites?)|blast radius|entry points?|(data|control) flow|architecture|walk me through',
  ]
    .map((phrase) => String.raw`\b(${phrase})\b`)
    .join('|'),
  'i',
);

const NAME = /[\p{L}_$][\p{L}\d_$]*(?:(?:\.|::|#)[\p{L}_$][\p{L}\d_$]*)*/gu;

/** Words that prose does not have: in backticks, called, qualified, or with a hump or an underscore inside. */
function codeWords(prompt: string): string[] {
  const words = [...prompt.matchAll(NAME)].filter(({ 0: word, index }) => {
    const marked = prompt[index - 1] === '`' || prompt[index + word.length] === '(';
    return (
      word.length > 2 && word.length <= 200 && (marked || /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|\w_\w|\w\w[.:#]/u.test(word))
    );
  });
  return [...new Set(words.map(([word]) => word))].slice(0, MAX_WORDS);
}

/** Whether the graph has a symbol of this name. A name that is only part of a key does not count. */
async function holds(ask: Ask, word: string): Promise<boolean> {
  type Row = { key: string; file: string | null; external: boolean };
  const answer: { symbol?: Row; candidates?: Row[] } = JSON.parse((await ask('describe', { name: word })) ?? '{}');
  const dotted = (name: string): string => `.${name.replace(/::|[#/]/g, '.')}`;
  const rows = answer.candidates ?? (answer.symbol ? [answer.symbol] : []);
  return rows.some(({ key, file, external }) => {
    return !external && [key.replace(/[(@~].*/, ''), file ?? ''].some((name) => dotted(name).endsWith(dotted(word)));
  });
}

/** The prompts that were answered lately, by hash. */
function recentIn(file: string): Record<string, number> {
  const recent = Object.entries(readJson(file) ?? {}).filter(([, at]) => Math.abs(Date.now() - at) < ONCE_IN_MS);
  return Object.fromEntries(recent);
}

/** What `explore` says to a prompt about the code's structure or one of its names. It rejects on any failure. */
export async function frontLoad(setup: Setup, written: string, session = ''): Promise<string | undefined> {
  const prompt = written.trim();
  const [structural, words] = [STRUCTURAL.test(prompt), codeWords(prompt)];
  if (/^\/[\w:-]+(\s|$)/.test(prompt) || (!structural && words.length === 0)) return undefined;
  const file = join(stateFolder(setup.root), 'prompts.json');
  const key = createHash('sha256').update(`${session}\0${prompt}`).digest('hex');
  if (key in recentIn(file)) return undefined;

  const ask = await connect(setup, TIMEOUT_MS);
  const found = await Promise.all(words.map((word) => holds(ask, word)));
  const held = words.filter((_, i) => found[i]);
  if (!structural && held.length === 0) return undefined;
  // A long prompt is mostly pasted text, and its names say more than its beginning.
  const query = (prompt.length > MAX_QUERY_LENGTH && held.length ? held.join(' ') : prompt).slice(0, MAX_QUERY_LENGTH);
  const answer = await ask('explore', { query, budget: MAX_CHARACTERS - PREFACE.length, format: 'text' });
  if (answer === undefined) return undefined;
  replaceFile(file, JSON.stringify({ ...recentIn(file), [key]: Date.now() }));
  return (PREFACE + answer).slice(0, MAX_CHARACTERS);
}
