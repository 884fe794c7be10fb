// The cases that need no git and no store.
import { describe, expect, test } from 'vitest';
import { checkCalls, checkImages, checkLinks, checkWire, needsNoHistory } from '../support/cases.ts';
import calls from './calls.json';
import faults from './faults.json';
import protocols from './protocols.json';
import rubyPhp from './ruby-php.json';
import services from './services.json';
import uses from './uses.json';
import wire from './wire.json';

describe.each([
  ['calls', checkCalls, [...calls, ...faults, ...uses, ...rubyPhp].filter((each) => each.calls), 93],
  ['routes', checkWire, [...wire, ...faults, ...services, ...rubyPhp].filter((each) => each.serves), 40],
  ['links', checkLinks, protocols, 14],
  ['images', checkImages, faults.filter((each) => each.images && needsNoHistory(each)), 9],
])('%s', (_, check, cases, count) => {
  test('every case is counted', () => expect(cases).toHaveLength(count));
  test.each(cases)('$id', check);
});
