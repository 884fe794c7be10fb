import { isUtf8 } from 'node:buffer';
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { Repository } from '../../builder/git/repository.ts';
import { replaceFile, type Touched } from '../setup/state.ts';

const BOM = '\uFEFF';
const EXCLUDE_COMMENT = '# edgeplane init';

const realPath = (path: string): string =>
  existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));

/** The settings files of one repository, by their paths in it. It notes in `touched` what it does to them. */
export class Workspace {
  constructor(
    readonly root: string,
    private readonly repository: Repository | undefined,
    readonly touched: Touched[],
  ) {}

  has(path: string): boolean {
    return lstatSync(join(this.root, path), { throwIfNoEntry: false }) !== undefined;
  }

  /** The path with links followed: git's view of the file is that of its target. */
  private target(path: string): string {
    if (this.has(path) && !existsSync(join(this.root, path))) throw new Error('it is a link to nothing');
    const inner = relative(this.root, realPath(join(this.root, path))).replaceAll(sep, '/');
    if (/^(\.\.|\.git)\/|^[a-z]:/i.test(inner)) throw new Error('it is a link that leaves the work tree');
    return inner;
  }

  /** A file's text without its BOM; empty for a file that is not there. */
  read(path: string): string {
    const file = join(this.root, this.target(path));
    const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
    if (!isUtf8(bytes)) throw new Error('it is not UTF-8');
    return bytes.toString().replace(/^\uFEFF/, '');
  }

  /** The record of what `init` did to a file, which is made if there is none. */
  noted(path: string): Touched {
    const known = this.touched.find((each) => each.path === path);
    if (!known) this.touched.push({ path });
    return known ?? this.noted(path);
  }

  private excludeFile(): string | undefined {
    return this.repository && join(this.repository.commonDir, 'info', 'exclude');
  }

  private excludeLines(path: string): string {
    return `${EXCLUDE_COMMENT}: ${JSON.stringify(this.root)}\n/${path}\n`;
  }

  /** Git never lists a tracked file as ignored. */
  private async isIgnored(path: string): Promise<boolean> {
    return (await this.repository?.tryText(['check-ignore', '--quiet', '--', this.target(path)])) !== undefined;
  }

  /** Whether git will never commit the file. One that is yet to be made is hidden from git first; the user's own are not. */
  async makePrivate(path: string): Promise<boolean> {
    const exclude = this.excludeFile();
    if (await this.isIgnored(path)) return true;
    if (!exclude || this.has(path)) return false;
    const listed = existsSync(exclude) ? readFileSync(exclude, 'utf8') : '';
    mkdirSync(dirname(exclude), { recursive: true });
    writeFileSync(exclude, listed.replace(/[^\n]$/, '$&\n') + this.excludeLines(path));
    if (await this.isIgnored(path)) return true;
    writeFileSync(exclude, listed);
    return false;
  }

  /** With `secret`, only its owner may read the file. */
  write(path: string, text: string, secret = false): void {
    const file = join(this.root, this.target(path));
    const note = this.noted(path);
    const before = existsSync(file) ? readFileSync(file, 'utf8') : undefined;
    const mode = before === undefined ? 0o644 : statSync(file).mode & 0o777;
    if (before === undefined) note.created = true;
    else if (secret && mode !== 0o600) note.mode = mode;
    if (!existsSync(dirname(file))) note.folder = dirname(path);
    const whole = (before?.startsWith(BOM) ? BOM : '') + text;
    if (whole !== before) replaceFile(file, whole, secret ? 0o600 : mode);
    if (secret || before !== undefined) chmodSync(file, secret ? 0o600 : mode);
  }

  /** Writes what is left once Edgeplane's part is out of the file, and undoes the rest of what was done to it. */
  release(path: string, text: string): void {
    const { created, folder, mode } = this.noted(path);
    const file = join(this.root, this.target(path));
    if (created && /^\s*(\{\s*\})?\s*$/.test(text)) rmSync(file, { force: true });
    else if (existsSync(file)) this.write(path, text);
    if (mode !== undefined && existsSync(file)) chmodSync(file, mode);
    if (folder && this.has(folder) && readdirSync(dirname(file)).length === 0) rmdirSync(dirname(file));
    const exclude = this.excludeFile();
    const listed = exclude && existsSync(exclude) ? readFileSync(exclude, 'utf8') : '';
    // What others have since put in a hidden file may be a secret too, so one that stays, stays hidden.
    if (exclude && !existsSync(file) && listed.includes(this.excludeLines(path))) {
      writeFileSync(exclude, listed.replaceAll(this.excludeLines(path), ''));
    }
    this.touched.splice(this.touched.indexOf(this.noted(path)), 1);
  }
}
