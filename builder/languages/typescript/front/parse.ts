import { type Comment, type ParserOptions, type Program, parseSync, rawTransferSupported } from 'oxc-parser';

export interface Parse {
  program: Program;
  comments: Comment[];
  /** The offset of the first syntax error. */
  errorAt: number | undefined;
}

type Dialect = Pick<ParserOptions, 'lang' | 'sourceType'>;

/** An extension does not tell a declaration file from a source, a script from a module, or Flow from JavaScript. */
function dialectsOf(extension: string): Dialect[] {
  if (extension === 'tsx') return [{ lang: 'tsx' }];
  if (extension.endsWith('ts')) return [{ lang: 'ts' }, { lang: 'dts' }];
  return [{ lang: 'jsx' }, { lang: 'jsx', sourceType: 'commonjs' }, { lang: 'tsx' }];
}

let rawTransfer = rawTransferSupported();

function parseAs(text: string, dialect: Dialect): Parse {
  const run = (raw: boolean): Parse => {
    const options = { sourceType: 'unambiguous' as const, preserveParens: false, rawTransfer: raw, ...dialect };
    const { program, comments, errors } = parseSync('file', text, options);
    return { program, comments, errorAt: errors[0] && (errors[0].labels[0]?.start ?? 0) };
  };
  if (!rawTransfer) return run(false);
  try {
    return run(true);
  } catch (error) {
    // A stack overflow is this file's fault alone. Any other failure, such as a limit on address space, would recur for
    // every file, so raw transfer is then turned off.
    rawTransfer = String(error).includes('call stack');
    return run(false);
  }
}

export const hasNoTree = ({ program, errorAt }: Parse): boolean => errorAt !== undefined && program.body.length === 0;

/** Tries each dialect, and returns the first parse with no error, or else the one that got furthest. */
export function parse(text: string, extension: string): Parse {
  const progress = (result: Parse): number => (result.errorAt ?? 0) + (hasNoTree(result) ? 0 : text.length);
  const failed: Parse[] = [];
  for (const dialect of dialectsOf(extension)) {
    const result = parseAs(text, dialect);
    if (result.errorAt === undefined) return result;
    failed.push(result);
  }
  return failed.reduce((best, result) => (progress(result) > progress(best) ? result : best));
}
