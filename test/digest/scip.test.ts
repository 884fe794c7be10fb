import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { expect, test } from 'vitest';
import { digestDir, exportedCalls } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { TOKENS } from '../support/secrets.ts';

/** Fields are `[number, value]`, and a value is a number, a text or bytes. */
function message(...fields) {
  const writer = new BinaryWriter();
  for (const [field, value] of fields) {
    if (typeof value === 'number') writer.tag(field, WireType.Varint).int32(value);
    else writer.tag(field, WireType.LengthDelimited).bytes(Buffer.from(value));
  }
  return writer.finish();
}

/** In a source, `«name|descriptors»` is a use and `«name|=descriptors»` a definition. */
const MARK = /«(.*?)\|(=?)(.*?)»/;
const plain = (marked) => marked.replace(new RegExp(MARK, 'g'), '$1');

function indexOf(sources, { utf8 = false } = {}) {
  const width = (text) => (utf8 ? Buffer.byteLength(text) : text.length);
  const documents = Object.entries(sources).map(([path, marked]) => {
    const occurrences = marked.split('\n').flatMap((text, line) =>
      [...text.matchAll(new RegExp(MARK, 'g'))].map(({ 1: name, 2: defines, 3: descriptors, index }) => {
        const start = width(plain(text.slice(0, index)));
        const end = start + width(name);
        const range = utf8 ? [8, message([1, line], [2, start], [3, end])] : [1, [line, start, end]];
        const home = descriptors.startsWith('builtins') ? 'stdlib' : 'app';
        return [2, message(range, [2, `scip-python python ${home} 1 ${descriptors}`], [3, defines ? 1 : 0])];
      }),
    );
    return [2, message([1, path], ...occurrences, [6, utf8 ? 1 : 0])];
  });
  const file = join(scratch(), 'index.scip');
  writeFileSync(file, message([1, message([3, 'file:///work/api'])], ...documents));
  return file;
}

const SOURCES = {
  'zoo.py': `class «Cat|=zoo/Cat#»:
    def «__init__|=zoo/Cat#__init__().»(self): ...
    def «speak|=zoo/Cat#speak().»(self): ...
class «Dog|=zoo/Dog#»:
    def «speak|=zoo/Dog#speak().»(self): ...
`,
  'main.py': `from «zoo|zoo/__init__:» import «Cat|zoo/Cat#»
def «run|=main/run().»(pet, name):
    print("é😀", pet.«speak|zoo/Cat#speak().»())
    cat = «Cat|zoo/Cat#»()
    cat.«speak|zoo/Dog#speak().»()
    name.«upper|builtins/str#upper().»()
    pet.«gone|zoo/Cat#gone().»()
`,
};

const repositoryOf = (edit = (text) => text) =>
  repository(
    Object.fromEntries(Object.entries(SOURCES).map(([path, text]) => [`api/${path}`, edit(plain(text), path)])),
  ).dir;
const callsOf = async (report) =>
  [...(await exportedCalls(report))].map(({ line, targetLine }) => `${line}→${targetLine}`);
const fresh = repositoryOf();

test.each([false, true])(
  'an index of a subfolder fills the ledger and outranks inference (UTF-8 columns: %s)',
  async (utf8) => {
    const report = await digestDir(fresh, { scip: [indexOf(SOURCES, { utf8 })] });
    expect(await callsOf(report)).toEqual(['3→3', expect.stringMatching(/^4→/), '5→5']);
    expect(report.warnings).toEqual(['the SCIP index index.scip fits 2 files; it bound 2 open calls and corrected 1']);
    expect(report.languages[0].unresolved).toBe(1);
  },
);

test.each([
  ['lines have moved', 'main.py', (text) => `import os\n${text}`],
  ['an import has changed', 'main.py', (text) => text.replace('zoo', 'pen')],
  ['a definition has another name', 'zoo.py', (text) => text.replace('speak', 'sleep')],
])('a file is ignored where %s', async (_, changed, edit) => {
  const dir = repositoryOf((text, path) => (path === changed ? edit(text) : text));
  const report = await digestDir(dir, { scip: [indexOf(SOURCES)] });
  expect(report.notes).toEqual([
    `The SCIP index index.scip was ignored for 1 file that the commit has otherwise (api/${changed}).`,
  ]);
  expect(await callsOf(report)).toEqual(await callsOf(await digestDir(dir)));
});

test('a use that was replaced by a name of the same length is left to the linker', async () => {
  const dir = repositoryOf((text) => text.replace('pet.speak', 'pet.sleep'));
  expect(await callsOf(await digestDir(dir, { scip: [indexOf(SOURCES)] }))).toEqual([
    expect.stringMatching(/^4→/),
    '5→5',
  ]);
});

test('a replaced secret costs the rest of its line, and not its file', async () => {
  const sources = { ...SOURCES, 'main.py': SOURCES['main.py'].replace('é😀', TOKENS.github) };
  const report = await digestDir(
    repositoryOf((text) => text.replace('é😀', TOKENS.github)),
    { scip: [indexOf(sources)] },
  );
  expect([report.notes, await callsOf(report)]).toEqual([[], [expect.stringMatching(/^4→/), '5→5']]);
});

test('an index of other code, or no index, is refused', async () => {
  const refused = (file) => expect(digestDir(fresh, { scip: [file] })).rejects;
  await refused(indexOf({ 'other.py': '«a|=a.»' })).toThrow(
    /does not fit this commit: it has 1 file that the commit lacks/,
  );
  await refused(join(fresh, 'api/main.py')).toThrow(/is no SCIP index/);
  await refused(join(fresh, 'none.scip')).toThrow(/cannot read --scip/);
});
