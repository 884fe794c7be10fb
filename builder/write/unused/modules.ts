// Tells where a module is used as a value, as in `Object.values(steps)`. Such code may take any export without naming it.
import type { Codebase, CodeFile, Pair } from '../code/codebase.ts';

/** A line that passes on all of a module's names, so that they are as open as those of the file that it stands in. */
const STAR = /\bimport \*(?! as)|\bexport \* from/;
const ALIAS =
  /(?:\bimport (?:[\w$]+, )?(?:type )?\* as|\b(?:const|let|var|import)) ([\w$]+)(?: from| = (?:require|await import)\()/;

const JOINS_BEFORE = /[\w$/'"-]/;
const JOINS_AFTER = /^(?:[\w$'"/-]|\.(?!__dict__)[\w$])/;

/** How often a name stands in a text with no member after it, outside of paths. */
function standsBare(name: string, text: string): number {
  let count = 0;
  for (let at = name ? text.indexOf(name) : -1; at >= 0; ) {
    const end = at + name.length;
    const isBare =
      !JOINS_BEFORE.test(text.charAt(at - 1)) && !JOINS_AFTER.test(text.slice(end, end + '.__dict__'.length));
    if (isBare) count++;
    at = text.indexOf(name, isBare ? end : at + 1);
  }
  return count;
}

/** Whether an edge into a module takes it whole. `afterStar` answers for a file that imports or exports all its names. */
export function takesWhole(
  codebase: Codebase,
  pair: Pair,
  name: string,
  afterStar: (user: CodeFile) => boolean,
): boolean {
  const { file } = codebase.at(pair.src) ?? {};
  if (!file) return false;
  const { sites, pairs } = codebase.written;
  return codebase.linesOf(pair).some((line) => {
    const [text = ''] = codebase.source(file, line, line);
    if (STAR.test(text)) return afterStar(file);
    if (file.language === 'python') {
      const ref = sites.rowOf(pairs.order[pair.first] as number, name)[2];
      return codebase.typeOf(pair) !== 'IMPORTS' && standsBare(ref ?? name, text) > 0;
    }
    const alias = ALIAS.exec(text)?.[1];
    // The default export of a module from outside may be all of its exports, as it is for CommonJS.
    const isNamespace = alias && (/\* as|=/.test(text) || !codebase.at(pair.dst));
    if (isNamespace) return standsBare(alias, codebase.source(file, 1, file.lines).join('\n')) > 1;
    const loads = /\b(?:require|import)\((?![^()]*\)\.(?!then\b)\w)/.test(text);
    return /\bexport \* as/.test(text) || (loads && !/\} = (?:require|await import)\(/.test(text));
  });
}

/** The keys of the modules from outside that this repository takes whole, or exports again as a whole. */
export function outsideTakenWhole(codebase: Codebase): string[] {
  const { rows, declared } = codebase.written.numbering;
  const passesOn = ({ language, path }: CodeFile): boolean => language !== 'python' || path.endsWith('__init__.py');
  const taken = rows.slice(declared.length).filter(([id, , name]) => {
    return codebase.usesOf(id).some((pair) => {
      const [language, type] = [codebase.at(pair.src)?.file.language, codebase.typeOf(pair)];
      const mayTake =
        type === 'IMPORTS'
          ? language === 'python' || language === 'typescript'
          : language === 'python' && type === 'REFERENCES';
      return mayTake && takesWhole(codebase, pair, name, passesOn);
    });
  });
  return [...new Set(taken.map(([, key]) => key.replace(/@external$/, '')))].sort();
}
