// Macros are not expanded, and the grammar cannot read one that stands where no name can. This pass goes through the
// tokens, recognises such macros by their capitals and their position, and blanks or rewrites them in place:
//
//     API_EXPORT int open(int flags UNUSED);    becomes    int open(int flags);
//     TEST(Cart, Empty) { … }                   becomes    T f() { … }

import { words } from '../../../syntax/words.ts';
import type { Selected } from './conditionals.ts';
import type { Draft } from './draft.ts';
import { Editor, isName, MACRO } from './editor.ts';
import { rewriteGaps } from './grammar-gaps.ts';
import { rewriteArguments, rewriteOperands } from './macro-arguments.ts';
import { rewriteQt } from './qt.ts';
import { isWord, type Token } from './tokens.ts';
import { BUILT_IN_TYPES, CLASS_KEYS, KEYWORDS, SPECIFIERS } from './vocabulary.ts';

/** `TEST(Suite, Name) { … }`: a macro that stands for the head of a function. */
export interface MacroHead {
  macro: string;
  args: Token[];
  end: number;
}

type Context = 'file' | 'class' | 'enum' | 'body';

const OPENERS = words('template namespace using public private protected operator ~ }');
const AFTER_PARAMETERS = words(') const noexcept override final');
const STATEMENT_ENDS = words('; { } ) : else');
const TYPE_PREFIXES = words('struct union enum const unsigned signed');
const BEFORE_BLOCK = /^(?:[):]|else|do|try|const|noexcept|override|final|mutable)$/;
const MAX_LOOKAHEAD = 40;

class MacroUses extends Editor {
  readonly heads = new Map<number, MacroHead>();
  private readonly contexts: Context[] = [];
  /** The names of the classes so far, which are those of their constructors too. */
  private readonly classNames = new Set<string>();
  /** The tokens of the present declaration that are outside brackets, since its `template <…>`. */
  private head: string[] = [];
  /** For each open bracket, whether it follows a name. */
  private brackets: boolean[] = [];
  private angles = 0;
  /** Whether the tokens here are statements: the last brace or semicolon did not start an initialiser. */
  private holdsStatements = false;

  constructor(
    draft: Draft,
    code: readonly Token[],
    /** The file's own macros, of names too short to be told by their capitals. */
    private readonly defined: ReadonlySet<string>,
  ) {
    super(draft, code);
  }

  run(): void {
    for (let i = 0; i < this.code.length; i++) {
      const text = this.at(i);
      const context = this.contexts.at(-1);
      if (context === 'body') this.inBody(i);
      else if (this.isAttribute(i)) {
        i = this.blank(i, this.after(i)) - 1;
        continue;
      } else if (this.isMacro(text) && !KEYWORDS.has(text) && !this.angles) {
        const end = context === 'enum' ? this.inEnum(i) : this.inDeclaration(i);
        if (end > i) {
          i = end - 1;
          continue;
        }
      }
      const isBodiless = (text === 'default' || text === 'delete') && this.at(i - 1) === '=' && this.at(i + 1) === ';';
      if (isBodiless && !this.contexts.includes('class')) this.giveBody(i);
      this.follow(text, i);
    }
  }

  private isMacro(text: string): boolean {
    return MACRO.test(text) || this.defined.has(text);
  }

  /** `printflike(1, 2)` beside a function's head is a macro in any letters, since no parameter is a number. */
  private isAttribute(i: number): boolean {
    const { head } = this;
    if (this.at(i + 1) !== '(' || !isName(this.at(i)) || this.brackets.length || this.angles) return false;
    if (head.includes('=') || head.includes(':') || this.contexts.at(-1) === 'enum') return false;
    const end = this.after(i);
    const hasNumber = [i + 1, ...this.commas(i + 1)].some((at) => /^\d/.test(this.at(at + 1)));
    return (
      hasNumber && !this.isMacro(this.at(i)) && (head.at(-1) === ')' || this.startsName(end) || this.at(end) === '*')
    );
  }

  private follow(text: string, i: number): void {
    const { head } = this;
    if (text === '{') this.contexts.push(this.contextOpened());
    else if (text === '}') this.contexts.pop();
    if (text === '{' && this.contexts.at(-1) === 'class')
      this.classNames.add(head.find((word, at) => isName(word) && /^(?:[:<]|final)?$/.test(head[at + 1] ?? '')) ?? '');
    if (text === '{' || text === ';')
      this.holdsStatements = text === ';' || BEFORE_BLOCK.test(this.at(i - 1)) || head[head.indexOf(')') + 1] === '->';
    if (text === '{' || text === '}' || text === ';' || (text === ':' && OPENERS.has(this.at(i - 1)))) {
      [this.head, this.brackets, this.angles] = [[], [], 0];
    } else if (text === '(') this.brackets.push(isName(this.at(i - 1)));
    else if (text === ')') this.brackets.pop();
    else if (text === '<' && (this.angles || this.at(i - 1) === 'template')) this.angles++;
    else if (text === '>' && this.angles) this.angles--;
    else if (this.brackets.length || this.angles || text === 'template') return;
    else if (head.at(-1) === 'operator' && /^[^\w)]$/.test(text)) return;
    else if (head.length < 5 * MAX_LOOKAHEAD) head.push(text);
    if (text === ')' && !this.brackets.length && !this.angles && !/^__|^alignas$/.test(head.at(-1) ?? ''))
      head.push(text);
  }

  private contextOpened(): Context {
    const { head } = this;
    const isLocalClass = /^(?:class|struct)$/.test(head[0] ?? '') && /^(?::|final)?$/.test(head[2] ?? '');
    if ((this.contexts.at(-1) === 'body' && !isLocalClass) || head.includes(')') || head.includes('=')) return 'body';
    if (head.includes('namespace') || head.at(-1)?.startsWith('"')) return 'file';
    if (head.includes('enum')) return 'enum';
    return head.some((text) => CLASS_KEYS.has(text)) ? 'class' : 'body';
  }

  /** Whether a type and then a declarator start here, so that what came before cannot be the type. */
  private startsDeclaration(from: number): boolean {
    let i = from;
    while (this.at(i) === 'const' || this.at(i) === 'volatile' || this.at(i) === '::') i++;
    const first = this.at(i);
    if (SPECIFIERS.has(first) || BUILT_IN_TYPES.has(first) || CLASS_KEYS.has(first)) return true;
    if (OPENERS.has(first)) return first !== 'operator' || isWord(this.at(i + 1));
    if (!isName(first)) return false;
    while (this.at(i + 1) === '::' && i < from + MAX_LOOKAHEAD) i += 2;
    const next = this.at(i + 1);
    if (this.isMacro(first) && next === '(')
      return this.startsName(this.after(i)) || /^}?$/.test(this.at(this.after(i)));
    if (this.isMacro(first) && (next === '}' || next === '' || (KEYWORDS.has(next) && this.startsDeclaration(i + 1))))
      return true;
    return isName(next) || next === 'const' || next === 'operator' || /^[*&<]$/.test(next);
  }

  private startsName(i: number): boolean {
    return isWord(this.at(i)) && !AFTER_PARAMETERS.has(this.at(i));
  }

  /** A macro that writes enumerators, or one that marks an enumerator. */
  private inEnum(i: number): number {
    const end = this.after(i);
    const previous = this.head.at(-1) ?? ',';
    if (this.brackets.length) return i;
    if (previous !== ',') return isName(previous) ? this.blank(i, end) : i;
    if (end === i + 1) return i;
    return this.blank(i, this.at(end) === ',' ? end + 1 : end);
  }

  /** Blanks a macro in a declaration. Returns the index to go on from, which is `i` for a name that stays. */
  private inDeclaration(i: number): number {
    const { head } = this;
    const end = this.after(i);
    const [previous = '', next] = [head.at(-1), this.at(end)];
    if (this.brackets.length) {
      const leads = /^[(,]$/.test(this.at(i - 1)) && end === i + 1;
      // `(WINAPI *name)(…)`
      const isConvention = next === '*' && this.at(end + 2) === ')' && this.at(end + 3) === '(';
      // `int flags UNUSED`
      const isTyped = isName(this.at(i - 2)) || BUILT_IN_TYPES.has(this.at(i - 2)) || /^[*&>]$/.test(this.at(i - 2));
      const follows =
        isTyped && isName(this.at(i - 1)) && /^[a-z]/.test(this.at(i - 1)) && !this.isMacro(this.at(i - 2));
      if (follows && /^[,)]$/.test(next)) return this.blank(i, end);
      return leads && (isConvention || this.startsDeclaration(end)) ? this.blank(i, end) : i;
    }
    if (CLASS_KEYS.has(previous)) {
      const follows = this.at(end + 1);
      const precedesName = isName(next) && (previous === 'class' || /^(?:[{:<]|::|final)$/.test(follows));
      return precedesName || (end > i + 1 && next !== ';' && next !== '*') ? this.blank(i, end) : i;
    }
    const typed = head.filter((text) => !SPECIFIERS.has(text) && !text.startsWith('"'));
    if (typed.length === 0) return this.leading(i, end);
    if (head.includes('=') || head.includes(':') || previous === '::' || head[0] === 'using') return i;
    if (head[0] === 'namespace') return head.length > 1 ? this.blank(i, end) : i;
    const trails = AFTER_PARAMETERS.has(previous) && head.includes(')');
    const precedesName = end === i + 1 && isName(next) && !(MACRO.test(next) && this.at(end + 1) === ';');
    const before = typed.at(-2) ?? '';
    const followsName =
      previous === ']' ||
      (isName(previous) && (isName(before) || BUILT_IN_TYPES.has(before) || /^[*&>]$/.test(before)));
    return trails || precedesName || followsName ? this.blank(i, end) : i;
  }

  private leading(i: number, end: number): number {
    const next = this.at(end);
    const hasArguments = end > i + 1;
    const inClass = this.contexts.at(-1) === 'class';
    if (!next || this.startsDeclaration(end)) return this.blank(i, end);
    if (!hasArguments) {
      const precedesConstructor = inClass && this.at(i).includes('_') && this.code[end]?.startsLine && isName(next);
      const isConstructor = inClass && (this.classNames.has(next) || this.head.includes('explicit'));
      return this.startsConstructor(end) || ((precedesConstructor || isConstructor) && this.at(end + 1) === '(')
        ? this.blank(i, end)
        : i;
    }
    if ((next === ';' || next === '{') && this.wrapsHead(i, end)) {
      // `EXPORT(void name(int))`
      this.blank(end - 1, end);
      return this.blank(i, i + 2);
    }
    if (next === '{' && !inClass && this.at(i).length > 3) return this.rewriteHead(i, end);
    if (next === ';' && inClass && this.at(i).includes('_')) return this.blank(i, end + 1);
    const inside = this.code.slice(i + 2, end - 1);
    if (next === ';' && !inClass && inside.some(({ text }) => BUILT_IN_TYPES.has(text) || text === 'const'))
      return this.blank(i, end + 1);
    if (!isName(next)) return i;
    if (MACRO.test(next) || !inside.length) return this.blank(i, end);
    if (!inside.every(({ text }) => isWord(text) || text === '*')) {
      // In `LIST_HEAD(jobs, job) all;` the macro writes the type.
      if (!/^[=;,[]$/.test(this.at(end + 1))) return this.blank(i, end);
      this.head.push(this.at(i));
      return this.blank(i + 1, end);
    }
    // `EXPORT(char *) name(…)` wraps the type.
    this.blank(i, i + 2);
    this.head.push('int');
    return this.blank(end - 1, end);
  }

  /** Whether `shop::Cart::Cart` or `Cart::~Cart` starts here, neither of which has a type before it. */
  private startsConstructor(from: number): boolean {
    for (let i = from; this.at(i + 1) === '::' && i < from + MAX_LOOKAHEAD; i += 2)
      if (this.at(i + 2) === this.at(i) || this.at(i + 2) === '~') return true;
    return false;
  }

  /** Whether a macro's one argument is the whole head of a function. */
  private wrapsHead(i: number, end: number): boolean {
    let open = i + 2;
    while (open < end && !/^[(,]$/.test(this.at(open))) open++;
    return this.closer(open) === end - 2 && this.startsDeclaration(i + 2);
  }

  /** Outside its class, `A::A() = default` reads as an assignment, and so does `f(int) = delete`. */
  private giveBody(i: number): void {
    this.blank(i - 1, i + 2);
    this.draft.overwrite((this.code[i] as Token).start, '{}');
  }

  private rewriteHead(i: number, end: number): number {
    const { start, text } = this.code[i] as Token;
    if (this.draft.original[start + 4] === '\n') return i;
    const args = this.code.slice(i + 2, end - 1);
    this.heads.set(start, { macro: text, args, end: (this.code[end - 1] as Token).start + 1 });
    this.blank(i, end);
    this.draft.overwrite(start, 'T f()');
    this.head.push(')');
    return end;
  }

  /** Blanks a macro that stands for a keyword, as in `TRY { … }`, or for a whole statement with its semicolon. */
  private macroInBody(i: number): void {
    const [previous, next] = [this.at(i - 1), this.at(i + 1)];
    if (previous === 'if') return void this.blank(i);
    if (this.brackets.length || !this.holdsStatements || !/^[;{}]$/.test(previous) || KEYWORDS.has(this.at(i))) return;
    const startsStatement = KEYWORDS.has(next) || next === '}' || (isName(next) && !/^[=;,[]$/.test(this.at(i + 2)));
    if (
      next === '{' ||
      (BUILT_IN_TYPES.has(next) && this.at(i + 2) !== '(') ||
      (SPECIFIERS.has(next) && this.startsDeclaration(i + 1)) ||
      (this.code[i + 1]?.startsLine && startsStatement)
    )
      this.blank(i);
  }

  private inBody(i: number): void {
    const text = this.at(i);
    if (text === '__declspec') return void this.blank(i, this.after(i));
    if (this.isMacro(text) || text === 'va_arg') {
      if (this.at(i + 1) === '(' && this.at(i - 1) !== 'if') rewriteOperands(this, i + 1);
      else this.macroInBody(i);
    }
    if (this.brackets.at(-1) && !this.isChanged(i)) {
      // Only a macro takes a comparison for an argument, as `timercmp(a, b, >)` does.
      if (this.at(i - 1) === ',' && /^(?:[<>]=?|[=!]=?)$/.test(text)) {
        const end = this.at(i + 1) === '=' ? i + 2 : i + 1;
        if (/^[,)]$/.test(this.at(end))) this.replace(this.blank(i, end) - 1, '0');
      }
      // A type among a macro's arguments passes for a name.
      const leads = TYPE_PREFIXES.has(text) && /^[(,]$/.test(this.at(i - 1)) && isWord(this.at(i + 1));
      const isLastStar = text === '*' && /^[),]$/.test(this.at(this.at(i + 1) === '*' ? i + 2 : i + 1));
      if ((leads && /^[),*]$/.test(this.at(i + 2))) || isLastStar) this.blank(i, i + 1);
    }
    if (this.brackets.length || this.at(i + 1) !== '(' || !isName(text) || !STATEMENT_ENDS.has(this.at(i - 1))) return;
    const end = this.after(i);
    const [closer, next] = [this.code[end - 1], this.code[end]];
    const endsBlock = next?.text === '}' && next.startsLine && this.isMacro(text) && this.holdsStatements;
    if (!closer || !next || (next.text !== '{' && !endsBlock && !(next.startsLine && this.startsName(end)))) return;
    // A loop that a macro writes, or a macro that brings its own semicolon.
    const gap = /^\n*[ \t\r]/.exec(this.draft.slice(closer.start + 1, next.start));
    if (gap) this.draft.overwrite(closer.start + gap[0].length, ';');
  }
}

/** Rewrites all that the grammar cannot read. Returns the macros that became heads of functions, by offset. */
export function rewriteForGrammar(draft: Draft, selected: Selected, isCpp: boolean): Map<number, MacroHead> {
  const editor = new Editor(draft, selected.code);
  if (isCpp) {
    rewriteQt(editor);
    rewriteGaps(editor);
  }
  rewriteArguments(editor, isCpp);
  const names = selected.directives.flatMap(
    ({ name, args }) => (name === 'define' && args[1]?.text === '(' && args[0]?.text) || [],
  );
  const short = new Set(names.filter((name) => /^[A-Z][A-Z\d_]?$/.test(name)));
  const macroUses = new MacroUses(draft, editor.edited(), short);
  macroUses.run();
  return macroUses.heads;
}
