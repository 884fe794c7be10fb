import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeFile } from '../../builder/common/encoding.ts';

test.each(['é', '£5', '# © 2020\r\n', 'x = "Größe"\n', 'a="±5µ"'])('%j reads the same however it was saved', (text) => {
  const wide = () => Buffer.from(`\uFEFF${text}`, 'utf16le');
  expect(decodeFile(Buffer.from(text))).toEqual({ text });
  expect(decodeFile(Buffer.from(`\uFEFF${text}`))).toEqual({ text });
  expect(decodeFile(wide())).toEqual({ text, encoding: 'utf-16le' });
  expect(decodeFile(wide().swap16())).toEqual({ text, encoding: 'utf-16be' });
  expect(decodeFile(Buffer.from(text, 'latin1'))).toEqual({ text, encoding: 'windows-1252' });
});

test('valid UTF-8 is never taken for another encoding', () => {
  const texts = fc.string({ unit: 'binary' }).filter((text) => !/^\uFEFF|\0/.test(text));
  fc.assert(
    fc.property(texts, (text) => void expect(decodeFile(Buffer.from(text))).toEqual({ text })),
    { seed: 1, examples: [['a\x1b$B b'], ['a+AGE-'], ['']] },
  );
});

test('UTF-8 with a stray byte and no BOM is read as Windows-1252, and says so', () => {
  expect(decodeFile(Buffer.from([0xc3, 0xa9, 0x93]))).toEqual({ text: 'Ã©“', encoding: 'windows-1252' });
});

test.each(['fffe000061000000', '0000feff00000061', '61006200'])('%s is not read as text', (hex) => {
  expect(decodeFile(Buffer.from(hex, 'hex'))).toBeUndefined();
});
