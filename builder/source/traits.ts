import { Trait } from '../../src/format/search/schema.ts';

const EXAMPLE =
  /^(?!.*\bsrc\/main\/)(?:.*\/)?_?(?:examples?|samples?|demos?|bench(?:es|marks?)?|fixtures?|docs?|docs_src)\/|\.stories\./;
const GENERATED_PATH =
  /(?:^|\/)(?:vendor|third_party|node_modules|dist|_*generated_*)\/|[._](?:pb|pb2|gen|generated)\.|(?:^|\/)(?:CHANGE(?:LOG|S)|HISTORY)[^/]*$/;
const GENERATED_MARK =
  /@generated|\bDO NOT (?:EDIT|MODIFY)|\b[Dd]o (?:not|NOT) (?:manually )?edit|(?:[Aa]uto-?|[Aa]utomatically )generated (?:by|file|from)/;

/** Whether a file is an example, and whether it is generated, as bits of `Trait`. */
export function traitsOf(path: string, source: Uint8Array): number {
  const generated = GENERATED_PATH.test(path) || GENERATED_MARK.test(Buffer.from(source.subarray(0, 500)).toString());
  return (EXAMPLE.test(path) ? Trait.example : 0) | (generated ? Trait.generated : 0);
}
