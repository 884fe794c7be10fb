import { posix } from 'node:path';
import { append, remembered } from '../../../../src/common/collections.ts';
import { inTestFolder } from '../../../../src/format/code/test-paths.ts';
import { AMBIGUOUS, external, type Unit, type Value } from '../../../link/api.ts';
import { SYSTEM_HEADERS } from './system.ts';

const MAX_INCLUDERS_DEPTH = 4;

export const isHeader = ({ path }: Unit): boolean => !/\.c(?:c|pp|xx|\+\+)?$/i.test(path);

const TEST_FILE = /(?:^|\/)test[-_][^/]*$|[-_.](?:unit)?tests?\.\w+$|[a-z]Tests?\.\w+$/;

export const isTest = (path: string): boolean => TEST_FILE.test(path) || inTestFolder(path);

/** How many folders a search root shares with a file, if it is a folder above the file or one's `include` or `src`. */
function nearness(root: string, from: string): number {
  const base = from.startsWith(root) ? root : root.replace(/(?<=^|\/)(?:include|inc|src)\/$/, '');
  return from.startsWith(base) ? base.length : -1;
}

/** Finds included files without the build's search path, and knows which files each one sees. */
export class Includes {
  private readonly byName = new Map<string, Unit[]>();
  private readonly numbers = new Map<Unit, number>();
  private readonly direct = new Map<Unit, Unit[]>();
  private readonly includers = new Map<Unit, Unit[]>();
  /** For each file, the files that it includes at any depth, as a bit set indexed by `numbers`. */
  private readonly closures = new Map<Unit, Uint8Array>();

  constructor(units: readonly Unit[]) {
    const files = units.filter(({ library }) => !library);
    for (const unit of files) {
      this.numbers.set(unit, this.numbers.size);
      append(this.byName, posix.basename(unit.path), unit);
    }
    for (const unit of files) {
      for (const id of unit.module.decl.extra?.includes ?? []) {
        const [only, other] = this.candidates(String(unit.facts.terms[id]?.[1]), unit);
        if (!only || other) continue;
        append(this.direct, unit, only);
        // A test that includes a source file is not how that file is built.
        if (isHeader(only) || !isTest(unit.path) || isTest(only.path)) append(this.includers, only, unit);
      }
    }
  }

  /** The file that an `#include` names. `written` still has its quotes or angle brackets. */
  find(written: string, from: Unit): Value {
    const [only, other] = this.candidates(written, from);
    if (!only) return external(written.slice(1, -1));
    return other ? AMBIGUOUS : { kind: 'module', key: only.path, parts: [only.module] };
  }

  sees(from: Unit, unit: Unit): boolean {
    if (unit === from || unit.library) return true;
    const number = this.numbers.get(unit) ?? 0;
    return ((this.closureOf(from)[number >> 3] ?? 0) & (1 << (number & 7))) !== 0;
  }

  /** The items that a file's includes bring. A header that has none relies on what all of its includers see. */
  visible<T extends { unit: Unit }>(items: readonly T[], from: Unit): T[] {
    const seen = items.filter(({ unit }) => this.sees(from, unit));
    return seen.length ? seen : items.filter(({ unit }) => this.isAround(from, unit, MAX_INCLUDERS_DEPTH));
  }

  private isAround(from: Unit, unit: Unit, depth: number): boolean {
    const includers = depth > 0 ? this.includers.get(from) : undefined;
    return !!includers?.every((outer) => this.sees(outer, unit) || this.isAround(outer, unit, depth - 1));
  }

  private closureOf(from: Unit): Uint8Array {
    return remembered(this.closures, from, () => {
      const bits = new Uint8Array((this.numbers.size >> 3) + 1);
      const reached = new Set([from]);
      for (const unit of reached) {
        const number = this.numbers.get(unit);
        if (number !== undefined) bits[number >> 3] = (bits[number >> 3] ?? 0) | (1 << (number & 7));
        for (const next of this.direct.get(unit) ?? []) reached.add(next);
      }
      return bits;
    });
  }

  private candidates(written: string, from: Unit): Unit[] {
    const path = posix.normalize(written.slice(1, -1).replaceAll('\\', '/'));
    const named = this.byName.get(posix.basename(path)) ?? [];
    const besidePath = written.startsWith('"') && posix.join(posix.dirname(from.path), path);
    const beside = named.find((unit) => unit.path === besidePath);
    if (beside) return [beside];
    if (SYSTEM_HEADERS.has(path)) return [];
    const fitting = named.filter((unit) => unit !== from && `/${unit.path}`.endsWith(`/${path}`));
    const scores = fitting.map((unit) => nearness(unit.path.slice(0, -path.length), from.path));
    const best = Math.max(...scores);
    return fitting.filter((_, i) => scores[i] === best);
  }
}
