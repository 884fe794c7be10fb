// The projects that `bench:unused` plants dead code in. The plants were written before `unused` was run on them.
import type { Pin } from '../clones.ts';

/** Declarations to add to a file: after the first line that starts with `after`, or else at the file's end. */
export interface Bed {
  file: string;
  after?: string;
  /** The source of each declaration, by its name. */
  plants: Record<string, string>;
}

export interface Project {
  pin: Pin;
  /** Shell commands: what fetches the project's tools, and what compiles and tests it. */
  install?: string;
  check: string;
  beds: Bed[];
}

const marked: Project = {
  pin: ['markedjs/marked', '681373ccc058b5dc93c1f63291d755d7d714c2fa'],
  // Its test utilities name a tarball on GitHub, for specs that this repository has itself. Its specs of speed
  // fail on a busy machine.
  install: `rm package-lock.json test/specs/redos/* && npm pkg delete devDependencies && npm pkg set overrides.marked-repo=npm:marked@18.0.0 &&
    npm install --no-audit --no-fund --legacy-peer-deps esbuild@0.28.1 esbuild-plugin-umd-wrapper@3.0.0 typescript@6.0.3 @markedjs/testutils@18.0.0-1`,
  check: 'npm run build:esbuild && npx tsc && npm run test:unit && npm run test:specs',
  beds: [
    {
      file: 'src/helpers.ts',
      plants: {
        padCell: 'function padCell(cell: string) {\n  return ` ${cell} `;\n}',
        countTicks: "export function countTicks(src: string) {\n  return src.split('`').length - 1;\n}",
        loadRemote: 'export async function loadRemote(url: string) {\n  return await Promise.resolve(url);\n}',
        eachRow: "function* eachRow(src: string) {\n  yield* src.split('\\n');\n}",
        isBlankRow: "const isBlankRow = (row: string) => row.trim() === '';",
        nestDepth:
          '/** nestDepth counts the quotes. */\nfunction nestDepth(src: string): number {\n  return src ? 1 + nestDepth(src.slice(1)) : 0;\n}',
        MAX_NESTING: 'export const MAX_NESTING = 32;',
        lastWidth: 'let lastWidth = 0;',
        SMART_QUOTES: "const SMART_QUOTES = {\n  open: '<<',\n  close: '>>',\n};",
        wikiLinkRule: 'const wikiLinkRule = /^\\[\\[(.+?)\\]\\]/;',
        CellRange: 'interface CellRange {\n  from: number;\n  upTo: number;\n}',
        CellSide: "export type CellSide = 'near' | 'far';",
        FenceStyle: 'enum FenceStyle {\n  Ticks,\n  Tildes,\n}',
        RowCache: 'class RowCache {\n  forgetRows() {}\n}',
        NestingError: 'export class NestingError extends Error {}',
      },
    },
    {
      file: 'src/Lexer.ts',
      after: 'export class _Lexer',
      plants: {
        skipBlanks: '  private skipBlanks(src: string) {\n    return src.trimStart();\n  }',
        '#rewindQueue': '  #rewindQueue() {\n    this.inlineQueue = [];\n  }',
        seenRows: '  private seenRows = 0;',
        emptyState: '  private static emptyState() {\n    return {};\n  }',
        queueSize: '  private get queueSize() {\n    return this.inlineQueue.length;\n  }',
      },
    },
  ],
};

const goldmark: Project = {
  pin: ['yuin/goldmark', '6ed00da2d6d53d831827e54ee5d334f4544693b9'],
  // Its tests of speed fail on a busy machine.
  check: 'go build ./... && go test -skip Performance ./...',
  beds: [
    {
      file: 'parser/list.go',
      plants: {
        padCell: 'func padCell(cell string) string {\n\treturn " " + cell\n}',
        firstOf: 'func firstOf[T any](all []T) T {\n\treturn all[0]\n}',
        nestDepth:
          '// nestDepth counts the quotes.\nfunc nestDepth(n int) int {\n\tif n == 0 {\n\t\treturn 0\n\t}\n\treturn nestDepth(n - 1)\n}',
        sumWidths: 'func sumWidths(widths ...int) (total int, ok bool) {\n\treturn len(widths), true\n}',
        skipBlanks: 'func (b *listParser) skipBlanks() {}',
        isShallow: 'func (s lineStat) isShallow() bool {\n\treturn s.level == 0\n}',
        maxNesting: 'const maxNesting = 32',
        wikiOpener: 'const wikiOpener string = "[["',
        lastWidth: 'var lastWidth int',
        smartQuotes: 'var smartQuotes = map[string]string{\n\t"open": "<<",\n}',
        fenceBytes: 'var fenceBytes = []byte("~~~")',
        isBlankRow: 'var isBlankRow = func(row string) bool {\n\treturn row == ""\n}',
        cellRange: 'type cellRange struct {\n\tfromCell, toCell int\n}',
        rowSource: 'type rowSource interface {\n\tnextRow() string\n}',
        fenceStyle: 'type fenceStyle int',
        rowBytes: 'type rowBytes = []byte',
        rowVisitor: 'type rowVisitor func(row string) error',
        rowStack: 'type rowStack[T any] struct {\n\tstacked []T\n}',
        spareIndent: 'const (\n\tspareIndent = 4\n)',
      },
    },
    {
      file: 'parser/html_block.go',
      plants: { wikiLinkRule: 'var wikiLinkRule = regexp.MustCompile(`^\\[\\[(.+?)\\]\\]`)' },
    },
  ],
};

const click: Project = {
  pin: ['pallets/click', '2c8cd3ac958a7eb316d67f2d316c27086c4c0369'],
  check: 'python3 -m compileall -q src && PYTHONPATH=src python3 -m pytest -q',
  beds: [
    {
      file: 'src/click/formatting.py',
      plants: {
        _pad_cell: 'def _pad_cell(cell):\n    return f" {cell} "',
        _load_remote: 'async def _load_remote(url):\n    return url',
        _each_row: 'def _each_row(text):\n    yield from text.splitlines()',
        _nest_depth:
          'def _nest_depth(n):\n    """_nest_depth counts the levels."""\n    return n and _nest_depth(n - 1)',
        _quiet_rows: '@contextmanager\ndef _quiet_rows():\n    yield',
        _MAX_NESTING: '_MAX_NESTING = 32',
        _last_width: '_last_width: int = 0',
        _SMART_QUOTES: '_SMART_QUOTES = {\n    "open": "<<",\n}',
        _RowCache: 'class _RowCache:\n    def forget_rows(self):\n        pass',
        _NestingError: 'class _NestingError(ValueError):\n    pass',
      },
    },
    {
      file: 'src/click/_compat.py',
      plants: {
        count_ticks: 'def count_ticks(text):\n    return text.count("`")',
        WIKI_LINK_RULE: 'WIKI_LINK_RULE = re.compile(r"\\[\\[(.+?)\\]\\]")',
        CellRange: 'class CellRange(t.NamedTuple):\n    from_cell: int',
        RowSource: 'class RowSource(t.Protocol):\n    def next_row(self): ...',
        _RowList: '_RowList = list[str]',
        _is_blank_row: '_is_blank_row = lambda row: not row',
      },
    },
    {
      file: 'src/click/parser.py',
      after: 'class _ParsingState',
      plants: {
        _skip_blanks: '    def _skip_blanks(self):\n        pass',
        _empty_state: '    @staticmethod\n    def _empty_state():\n        return {}',
        _from_words: '    @classmethod\n    def _from_words(cls, words):\n        return cls(words)',
        _queue_size: '    @property\n    def _queue_size(self):\n        return len(self.rargs)',
      },
    },
  ],
};

export const PROJECTS: readonly Project[] = [marked, goldmark, click];
