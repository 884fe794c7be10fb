import { posix } from 'node:path';
import { matcher } from '../settings/patterns.ts';
import type { Settings } from '../settings/settings.ts';
import { findCredentials, isCredentialFile, isSuspectName } from './credentials.ts';
import { secretInputs } from './generators.ts';
import { redactKubernetes } from './kubernetes.ts';
import { isExample, PROGRAM, PROSE, reasonByName, SCRIPT, withOriginals } from './names.ts';
import { settingSpans } from './passwords.ts';
import { isKeyFile } from './private-keys.ts';
import { blank } from './spans.ts';
import { redactText } from './text.ts';

/** The `[secrets]` of other copies of edgeplane.toml that hold for this digest too, such as the default branch's. */
export interface Inherited {
  /** The `withhold` patterns of each copy. The lists stay apart, so that a `!` in one cancels no pattern of another. */
  withhold: string[][];
  /** The default branch's list, where that branch has commits that the digested one lacks. */
  allow?: string[];
  /** The digested folder's path from those copies, with a final `/`. */
  prefix?: string;
}

type PathTest = (path: string) => boolean;

/** A file that is larger has more to it than the credentials in it, and loses only their values. */
const MAX_CREDENTIAL_FILE_SIZE = 256 * 1024;

/** Decides what of a file may be stored, in the commit and in its past. */
export class Secrets {
  private readonly listed: PathTest[];
  isAllowed: PathTest;
  private readonly onceListed = new Map<string, PathTest>();
  /** Paths that other files show to be secret, with the reason. */
  private readonly marked = new Map<string, string>();

  /** The files and folders that withheld symbolic links lead to. */
  private readonly linked = new Set<string>();

  constructor(
    { withhold, allow }: Settings['secrets'],
    readonly inherited: Inherited = { withhold: [] },
  ) {
    const outer = inherited.withhold.map((patterns) => matcher(patterns, { ignoreCase: true }));
    this.listed = [
      matcher(withhold, { ignoreCase: true }),
      ...outer.map((fits) => (path: string) => fits((inherited.prefix ?? '') + path)),
    ];
    this.isAllowed = matcher(allow);
  }

  /** Withholds a path that only another file shows to be secret. Call it before that path is decoded. */
  mark(path: string, reason: string): void {
    this.marked.set(path, reason);
  }

  /** Marks what a symbolic link leads to, where the link's own name is withheld. Tells whether that is news. */
  learnLink(link: string, target: string): boolean {
    const path = posix.join(posix.dirname(link), target).replace(/\/$/, '');
    if (this.linked.has(path) || posix.isAbsolute(target) || !this.guardsLink(link) || !this.guardsCopy(path))
      return false;
    this.linked.add(path);
    return true;
  }

  /** Whether a link has the name of a withheld file, or of a folder that edgeplane.toml lists. */
  guardsLink(link: string): boolean {
    return this.withheld(link) !== undefined || this.isListed(`${link}/`);
  }

  isListed(path: string): boolean {
    return this.listed.some((fits) => fits(path));
  }

  /** Marks the files that a kustomization makes Secrets from, and tells whether there are any. */
  learn(kustomization: string, text: string): boolean {
    const inputs = secretInputs(kustomization, text);
    for (const [path, reason] of inputs) this.mark(path, reason);
    return inputs.length > 0;
  }

  /**
   * Call this between the commit and its history, which holds other branches' files too. `lists` are the
   * `secrets.withhold` of every version of edgeplane.toml.
   */
  beginHistory(lists: readonly string[][]): void {
    for (const list of lists) this.onceListed.set(list.join('\n'), matcher(list, { ignoreCase: true }));
    if (!this.inherited.allow) return;
    const [here, there] = [this.isAllowed, matcher(this.inherited.allow)];
    this.isAllowed = (path) => here(path) && there(path);
  }

  /** Why none of a file may be stored, where its path is enough to tell. */
  withheld(path: string): string | undefined {
    const paths = withOriginals(path);
    if (this.isListed(path)) return 'listed in edgeplane.toml';
    if (this.isAllowed(path)) return undefined;
    // A program with a number in its name, such as `keys_2.py`, is no backup.
    if (PROGRAM.test(path) && /\d\.\w+$/.test(path)) paths.length = 1;
    if (this.listed.some((fits) => paths.slice(1).some(fits))) return 'a backup of a file listed in edgeplane.toml';
    for (const each of paths) {
      const reason = this.marked.get(each) ?? reasonByName(each);
      if (reason) return reason;
    }
    for (const target of this.linked)
      if (path === target || (path.startsWith(`${target}/`) && !PROGRAM.test(path)))
        return 'the target of a withheld symbolic link';
    for (const fits of this.onceListed.values()) if (paths.some(fits)) return 'listed in a version of edgeplane.toml';
    return undefined;
  }

  /** Whether a file that is renamed to this path must be read to tell if the new name withholds it. */
  isSuspect(path: string): boolean {
    return withOriginals(path.toLowerCase()).some(isSuspectName);
  }

  /** Whether a file with the content of a withheld one is withheld for that. An example is meant to be copied. */
  guardsCopy(path: string): boolean {
    return !this.isAllowed(path) && !isExample(path);
  }

  /** The same lines with secret values replaced, or why the content shows that none of it may be stored. */
  screen(path: string, written: string): { text: string } | { reason: string } {
    if (this.isAllowed(path)) return { text: written };
    const names = withOriginals(path.toLowerCase());
    const name = names.at(-1) as string;
    if (isKeyFile(name, written)) return { reason: 'a private key' };
    const text = redactKubernetes(path, written);
    if (PROGRAM.test(name) || name.endsWith('.lock'))
      return { text: redactText(blank(text, settingSpans(name, text))) };
    if (names.some((each) => isCredentialFile(each, text))) return { reason: 'credentials' };
    const found = findCredentials(text);
    const isMore =
      PROSE.test(name) || SCRIPT.test(name) || isExample(name) || /^#!|^(jobs|stages|steps):/m.test(found ? text : '');
    if (found && (found.what === 'Terraform state' || (!isMore && text.length <= MAX_CREDENTIAL_FILE_SIZE))) {
      return { reason: found.what };
    }
    return { text: redactText(blank(text, [...(found?.spans ?? []), ...settingSpans(name, text)])) };
  }
}
