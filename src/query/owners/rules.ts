// Reads the rules of a CODEOWNERS file. GitHub and GitLab spell them alike and mean different things, which
// docs/owners.md sets side by side.
import { remembered } from '../../common/collections.ts';
import { globTest } from './pattern.ts';

export type Host = 'GitHub' | 'GitLab';

export interface Rule {
  line: number;
  owners: string[];
  fits(path: string): boolean;
}

/** The last rule that fits a path decides, in each section apart. GitHub has one section. */
export interface Section {
  name: string | null;
  /** Whether a merge request can do without these owners' approval. */
  optional: boolean;
  rules: Rule[];
  /** What these fit has no owner in this section, whatever its rules say. */
  exclusions: Rule['fits'][];
}

export interface Rules {
  sections: Section[];
  /** The lines that the host would not understand. */
  invalid: number[];
}

const EMAIL = /^[^@\s]+@[\w-]+(?:\.[\w-]+)+$/;
const GITHUB_NAME = /^@[\w-]+(?:\/[\w.-]+)?$/;
/** A user, a group or a role, or else an address, amid any other text. */
const GITLAB_OWNER =
  /(?<![\w@.+-])(?:@@(?:developer|maintainer|owner)s?\b|@\w(?:[\w./-]*[\w-])?|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)/gi;
export const SECTION_HEADING = /^(\^)?\[([^\]]*)\](?:\[[\d\s]*\])?(.*)$/;

const sectionNamed = (name: string | null): Section => ({ name, optional: name !== null, rules: [], exclusions: [] });

/** The lines that are neither empty nor comments, each with its number. */
export const linesOf = (text: string): [line: number, text: string][] =>
  text.split('\n').flatMap((line, i) => (/^\s*(#|$)/.test(line) ? [] : [[i + 1, line.trim()] as [number, string]]));

/** A line's pattern, in which a backslash may escape a space, and the text after it. */
function splitRule(text: string): [pattern: string, rest: string] {
  const end = text.search(/(?<!\\)\s|$/);
  return [text.slice(0, end), text.slice(end).trim()];
}

/** As in .gitignore, a slash before the end anchors a pattern, and a folder stands for all in it. `docs/*` does not go deeper. */
function githubTest(pattern: string): Rule['fits'] {
  const name = pattern.replace(/^\/|\/$/g, '');
  const glob = pattern.slice(0, -1).includes('/') ? name : `**/${name}`;
  if (!name) return () => false;
  if (pattern.endsWith('/') || pattern.endsWith('/**')) return globTest(`${glob}/**/*`);
  return globTest(/(^|\/)\*$/.test(glob) ? glob : `${glob}/**`);
}

function githubRules(text: string): Rules {
  const section = sectionNamed(null);
  const invalid: number[] = [];
  for (const [line, content] of linesOf(text)) {
    const [pattern, rest] = splitRule(content);
    const owners = rest.replace(/#.*/, '').match(/\S+/g) ?? [];
    const isUnsupported = /^!|^\\#|(?<!\\)\[|\*{3}/.test(pattern);
    if (isUnsupported || !owners.every((owner) => GITHUB_NAME.test(owner) || EMAIL.test(owner))) invalid.push(line);
    else section.rules.push({ line, owners, fits: githubTest(pattern) });
  }
  return { sections: [section], invalid };
}

/** Only a leading slash anchors a pattern, and only a trailing one makes it a folder. */
function gitlabTest(pattern: string): Rule['fits'] {
  const glob = pattern.startsWith('/') ? pattern.slice(1) : `**/${pattern}`;
  return globTest(pattern.endsWith('/') ? `${glob}**/*` : glob.replace(/(?<=^|\/)\*\*$/, '*'));
}

function gitlabRules(text: string): Rules {
  let section = sectionNamed(null);
  const sections = new Map([['', section]]);
  const invalid: number[] = [];
  let heading = { owners: [] as string[], optional: false };
  for (const [line, content] of linesOf(text)) {
    const [, optional, name, defaults = ''] = SECTION_HEADING.exec(content) ?? [];
    if (name?.trim()) {
      section = remembered(sections, name.toLowerCase(), () => sectionNamed(name));
      heading = { owners: defaults.match(GITLAB_OWNER) ?? [], optional: !!optional };
      continue;
    }
    const [pattern, rest] = splitRule(content);
    if (/^\^?\[/.test(pattern)) invalid.push(line);
    else if (pattern.startsWith('!')) section.exclusions.push(gitlabTest(pattern.slice(1)));
    else {
      const owners = rest ? (rest.match(GITLAB_OWNER) ?? []) : heading.owners;
      if (rest && !owners.length) invalid.push(line);
      section.optional &&= heading.optional;
      section.rules.push({ line, owners, fits: gitlabTest(pattern) });
    }
  }
  return { sections: [...sections.values()], invalid };
}

export const rulesOf = (text: string, host: Host): Rules => (host === 'GitHub' ? githubRules(text) : gitlabRules(text));
