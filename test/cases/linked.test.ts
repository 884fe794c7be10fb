// The cases that need no git and no store.
import { describe, expect, test } from 'vitest';
import { checkCalls, checkImages, checkWire, needsNoHistory } from '../support/cases.ts';
import calls from './calls.json';
import faults from './faults.json';
import uses from './uses.json';
import wire from './wire.json';

describe.each([
  ['calls', checkCalls, [...calls, ...faults, ...uses].filter((each) => each.calls), 88],
  ['routes', checkWire, [...wire, ...faults.filter((each) => each.serves)], 33],
  ['images', checkImages, faults.filter((each) => each.images && needsNoHistory(each)), 9],
])('%s', (_, check, cases, count) => {
  test('every case is counted', () => expect(cases).toHaveLength(count));
  test.each(cases)('$id', check);
});
