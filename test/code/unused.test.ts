// Each name says what must become of it: `dead…` is listed, `tested…` is in the second list, and no other is in either.
import { expect, test } from 'vitest';
import { digestFiles } from '../support/digest.ts';
import { asking } from './asking.ts';

const FILES = {
  'web/package.json': '{ "name": "web", "main": "index.ts" }',
  'web/index.ts': `import { Cart, used } from './cart';
import * as steps from './steps';
import * as tools from './tools';
export * from './api';
export function offered() {}
export function ranByCli() {}
new Cart().addItem(used, Object.values(steps), tools.sharpTool);
(function runAtOnce() {
})();
`,
  'web/cli.ts': "import { ranByCli } from './index';\nranByCli();\n",
  'built/package.json': '{ "name": "built", "main": "out/bundle.js" }',
  'built/code/all.ts': 'export function inUnknownEntry() {}\nexport function ran() {}\nfunction deadInBuilt() {}\n',
  'built/code/cli.ts': "import { ran } from './all';\nran();\n",
  'droid/build.gradle.kts': 'plugins {\n  alias(libs.plugins.android.application)\n}\n',
  'droid/Views.kt': 'fun deadInAndroid() {}\n',
  'site/main.ts': "import { Card } from './app/notes/page';\nimport { Auth } from './auth';\nnew Auth().logIn(Card);\n",
  'site/app/notes/page.tsx': 'export const Card = 1;\nexport const maxDuration = 5;\nconst deadOnPage = 1;\n',
  'site/auth.ts': 'export class Auth {\n  logIn(a) {}\n  canActivate() {}\n  deadLogOut() {}\n}\n',
  'web/api.ts': 'export function offeredByStar() {}\n',
  'web/steps.ts': 'export function stepOfNamespace() {}\n',
  'web/tools.ts': 'export const sharpTool = 1;\nexport const deadTool = () => 2;\n',
  'web/pages/about.ts': 'export function takenByLoader() {}\nfunction deadInPage() {}\n',
  'web/cart.ts': `export const used = 1;
/** deadRecursion calls itself. */
function deadRecursion(n) {
  return deadRecursion(n - 1);
}
export interface deadShape { size: number }
export type deadAlias = string;
enum deadEnum { a }
const deadValue = { a: 'b()' };
const started = setInterval(() => 1, 5);
const ranArrow = (() => {
})();
const first = 1, second = 2;
export function testedOnly() {}
export function namedInYaml() {}
export function UserCard() {}
export function calledOnUnknown() {}
export default function byDefault() {}
export class Cart {
  private deadField = 0;
  private deadMethod() {}
  addItem(x) { x.calledOnUnknown(); }
  offeredMember() {}
}
@Component()
class Decorated {}
`,
  'web/cart.test.ts': "import { testedOnly } from './cart';\ntestedOnly();\nfunction helperOfTests() {}\n",
  'web/app.yaml': 'run: namedInYaml\nview: <user-card/>\n',
  'web/made.gen.ts': 'function inGeneratedCode() {}\n',
  'py/main.py': `import shop
import jobs
shop.Till().open_day()
shop.lazy(input())
shop.Printer().emit_one('a')
shop.Shell().run_one('a')
getattr(jobs, input())()
`,
  'py/lazy.py': `def lazy(name): return State(), globals()[name]
def found_in_globals(): pass
class State:
    def _dead_step(self): pass
    @property
    def _dead_size(self): pass
    @property
    def shown_size(self): pass
`,
  'py/jobs.py': 'def job_by_name(): pass\n',
  'py/shop.py': `import library
from visit import Printer
from shell import Shell
DEAD_LIMIT = 3
lower_setting = 1
def dead_function(): pass
from lazy import lazy
@library.route
def decorated(): pass
class deadError(Exception):
    pass
class Collected(library.Model):
    def hook_of_base(self): pass
class Till:
    size = 1
    def open_day(self): pass
    def dead_method(self): pass
    def flush(self): pass
    def is_authenticated(self): pass
    def on_close(self): pass
    def print_line(self): pass
`,
  'py/visit.py': "class Printer:\n    def emit_one(self, it): return getattr(it, 'print_' + it.kind)\n",
  'py/shell.py':
    'class Shell:\n    def run_one(self, name): getattr(self, name)()\n    def typed_by_user(self): pass\n',
  'go/go.mod': 'module example.com/lib\n',
  'go/lib.go': `package lib

const (
	red = iota
	green
)

// deadFunc has a comment.
func deadFunc() {}

var deadVar = 1
var deadLiteral = func(a int) {
	println(a)
}
var ranLiteral = func() int {
	return 1
}()
var registered = register()

func register() int { return platform() + green }
func init() {}
func Offered() {}

type box struct {
	padding int
}

func (box) deadMethod2() {}
func (box) String() string { return "" }

//export fromC
func fromC() {}
`,
  'go/a_linux.go': '//go:build linux\n\npackage lib\n\nfunc platform() int { return 1 }\n',
  'go/a_windows.go': '//go:build windows\n\npackage lib\n\nfunc platform() int { return 2 }\n',
  'go/internal/x/x.go': 'package x\n\nfunc DeadInternal() {}\n',
  'java/App.java': `class App implements java.io.Serializable {
  private static final long serialVersionUID = 1;
  private static final int DEAD_MAX = 1;
  private String serialised = "x";
  public static void main(String[] args) {}
  private void deadPrivate() {}
  public static App fromString(String text) { return null; }
  private void readObject(java.io.ObjectInputStream in) {}
  @Scheduled
  private void scheduled() {}
  public String getTitle() { return ""; }
}
`,
  'rs/Cargo.toml': '[package]\nname = "rs"\n',
  'rs/src/main.rs':
    'fn main() {}\nfn dead_in_rust() {}\nconst CHECKED: () = assert!(true);\n#[no_mangle]\nfn linked_by_name() {}\n',
  'ruby/till.rb': `class Till
  attr_reader :made_by_macro
  def self.dead_in_ruby; end
  def total_changed; end
  def self.const_missing(name); end
  def self.tell(it, name) = it.send("#{name}_changed")
end
Till.tell(1, 2)
`,
  'php/a.php': '<?php\nfunction seenByExcluded() {}\nclass A {\n  private function deadInPhp() {}\n}\nnew A();\n',
  'php/left/b.php': '<?php\nseenByExcluded();\n',
  'edgeplane.toml': '[digest]\nexclude = ["php/left/**"]\n',
  'lua/a.lua': 'local function outlined() end\n',
};
const report = await digestFiles(FILES);
const { json, text } = asking(report.store);
const names = (rows) => rows.map(({ name }) => name).sort();
const marked = (pattern) => [...new Set(Object.values(FILES).join('\n').match(pattern))].sort();

test('it lists what is dead, and nothing that may be reached without its name', async () => {
  const { rows, testOnly } = await json('unused');
  expect(names(rows)).toEqual(marked(/\b_?dead\w+/gi));
  expect(names(testOnly)).toEqual(marked(/\btested\w+/g));
});

test('a row has the lines to delete, and a note names the file that was not read', async () => {
  const answer = await text('unused');
  expect(answer).toContain('deadRecursion  Function  web/cart.ts:3-5');
  expect(answer).toContain('note: php/left/b.php was not read');
});

test('path takes a file, a folder or a glob', async () => {
  expect(names((await json('unused', { path: './go/internal/' })).rows)).toEqual(['DeadInternal']);
  expect(names((await json('unused', { path: 'web/tools.ts' })).rows)).toEqual(['deadTool']);
  expect(names((await json('unused', { path: '*.rs' })).rows)).toEqual(['dead_in_rust']);
  expect((await json('unused', { path: 'we' })).status).toBe('not-found');
});
