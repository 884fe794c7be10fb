import { expect, test } from 'vitest';
import { describeMisses, score } from '../../bench/accuracy/score.ts';
import { parseTruth, readTruth } from '../../bench/accuracy/truth.ts';

const ROWS = ['header', 'a 2 f internal b:5-7:f 1', 'a 3 g internal b:9-9:g 3', 'a 4 h external  4', 'a 5 k local  5'];
const edge = (line, name, targetLine) => ({ file: 'a', line, name, targetFile: 'b', targetLine });

test('the scorer counts an edge as right, wrong or not at all', () => {
  const truth = parseTruth(ROWS.join('\n').replaceAll(' ', '\t'));
  const edges = [
    edge(1, 'f', 6),
    edge(2, 'f', 5),
    edge(3, 'g', 1),
    edge(3, 'g', 1),
    edge(4, 'h', 1),
    edge(5, 'k', 1),
    edge(6, 'm', 1),
  ];
  const scored = score(truth, edges);
  expect([scored.right, scored.internal]).toEqual([1, 2]);
  expect(describeMisses(scored, 9)).toEqual([
    'WRONG    a:3 g -> b:1  truth: b:9-9:g',
    'WRONG    a:4 h -> b:1  truth: external',
    'MISSED   a:3 g  truth: b:9-9:g',
    'UNLISTED a:6 m -> b:1',
  ]);
  expect(score(readTruth('rxjs'), []).missed).toHaveLength(1_345);
});
