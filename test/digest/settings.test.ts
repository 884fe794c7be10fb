import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseSettings, secretsIn } from '../../builder/settings/settings.ts';

const TEXT = '# café\n[digest]\nexclude = ["vendor/"]\nmax_file_size = "1.5 MB"\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['a BOM and CRLF', Buffer.from(`\uFEFF${TEXT.replaceAll('\n', '\r\n')}`)],
  ['UTF-16LE', utf16(`\uFEFF${TEXT}`)],
  ['UTF-16BE', utf16(`\uFEFF${TEXT}`).swap16()],
  ['Latin-1', Buffer.from(TEXT, 'latin1')],
])('settings saved with %s read the same', (_, bytes) => {
  expect(parseSettings(bytes).digest).toEqual({
    ...parseSettings().digest,
    exclude: ['vendor/'],
    max_file_size: 1_572_864,
  });
});

test('settings in UTF-16 with no BOM are refused, and what they withhold stays withheld', () => {
  const bytes = utf16('[secrets]\nwithhold = ["keys/"]\n');
  expect(() => parseSettings(bytes)).toThrow('UTF-16 with no BOM; save it as UTF-8');
  expect(secretsIn(bytes).withhold).toEqual(['keys/']);
});

test.each([
  ['[digest]\nexlude = []', 'digest has no setting "exlude" (it has exclude, '],
  ['[secret]', 'the file has no setting "secret"'],
  ['[secrets]\nwithhold = "a"', 'secrets.withhold must be a list of quoted patterns'],
  ['[digest]\nmax_file_size = "big"', 'digest.max_file_size must be a size such as "4MB"'],
  ['[digest]\nparse_timeout = 0', 'digest.parse_timeout must be above 0'],
  ['\n[digest]\nexclude = [vendor]', 'line 3, column 12: '],
  ['a =\u00A01', 'line 1, column 4: invalid value in "a =\u00A01"; it has a typographic quote or space'],
  ['\0\0\0', 'it is binary'],
])('%j is refused with its cause', (text, message) => {
  expect(() => parseSettings(Buffer.from(text))).toThrow(`edgeplane.toml: ${message}`);
});

test('every setting is documented', () => {
  const page = readFileSync('docs/digest.md', 'utf8');
  const names = Object.entries(parseSettings()).flatMap(([name, value]) =>
    value?.constructor === Object ? Object.keys(value).map((key) => `${name}.${key}`) : [name],
  );
  expect(names).toContain('secrets.allow');
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
