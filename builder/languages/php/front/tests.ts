// Reads the names that tests write as strings or in comments: data providers, `depends`, and a mock's methods.
import type { TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { TagReader } from './doc-types.ts';
import { type Docblock, tagsNamed } from './docblocks.ts';
import { classTerm, fullName, isName } from './names.ts';
import type { Place } from './place.ts';
import { stringValue, useInString } from './strings.ts';
import { Sought } from './vocabulary.ts';

const NAMES_METHOD = /^PHPUnit\.Framework\.Attributes\.(?:DataProvider|Depends)(?:External)?(?:Using\w+)?$/;
const EXPECTS = /^(?:method|shouldReceive|shouldNotReceive|shouldHaveReceived|shouldNotHaveReceived|expects|allows)$/;

/** Records the methods that a test names by `@dataProvider rows` or `#[DataProvider('rows')]`, and their kin. */
export function readTestTags(method: Syntax, doc: Docblock, at: Place): void {
  const { b, source } = at.file;
  for (const tag of tagsNamed(doc, /^(?:dataProvider|depends)$/)) {
    const reader = new TagReader(tag, at);
    const holder = reader.take(/[\\\w]+::/y)?.slice(0, -2);
    const { offset } = reader;
    const name = reader.take(/\w+/y);
    // PHPUnit takes a class in a tag by its full name, whatever the file imports.
    const owner = classTerm(holder ? holder.replace(/^\\?/, '\\') : 'self', at);
    if (name)
      b.site('REFERENCES', b.member(owner, name, Sought.function), at.owner, source.lineAt(offset), offset, name);
  }
  for (const attribute of partsOf(method.field('attributes')).flatMap(partsOf)) {
    if (!NAMES_METHOD.test(fullName(attribute.children.find(isName)?.text ?? '', at.names))) continue;
    const args = partsOf(attribute.field('parameters')).flatMap((argument) => partsOf(argument).slice(-1));
    const [text, name] = [args.at(-1), stringValue(args.at(-1))];
    const owner = classTerm((args.length > 1 && args[0]?.children[0]?.text) || 'self', at);
    if (text && name) useInString(b.member(owner, name, Sought.function), text, name, at);
  }
}

/** Records the method that `$mock->method('save')` or `$mock->shouldReceive('save')` stands in for. */
export function readExpectation(method: string, receiver: TermId, [first]: readonly Syntax[], at: Place): void {
  const name = EXPECTS.test(method) ? stringValue(first) : undefined;
  if (first && name && /^\w+$/.test(name))
    useInString(at.file.b.term(['op', 'php:mocked', [receiver], name]), first, name, at);
}
