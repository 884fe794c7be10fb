import type { SiteRow } from '../../../src/snapshot/code/schema.ts';
import type { EdgeProperties } from '../../graph.ts';
import { textOf, wholeNumber } from './numbering.ts';

interface Branch {
  next: Map<unknown, Branch>;
  id?: number;
}

function step(branch: Branch, key: unknown): Branch {
  let next = branch.next.get(key);
  if (!next) {
    next = { next: new Map() };
    branch.next.set(key, next);
  }
  return next;
}

const inSite = (name: string, value: unknown): boolean =>
  value === undefined ||
  (name === 'line' && wholeNumber(value) !== null) ||
  (name === '_ref' && textOf(value) !== null);

/** Most edges differ only in their line and text, so the rest of their properties is stored once. */
export class Sites {
  readonly properties: [id: number, properties: string][] = [];
  private readonly root: Branch = { next: new Map() };

  rowOf(properties: EdgeProperties, targetName: string): SiteRow {
    const line = wholeNumber(properties.line);
    const ref = textOf(properties._ref);
    const id = this.intern(properties);
    return ref === targetName ? [line, id] : [line, id, ref];
  }

  private intern(properties: EdgeProperties): number {
    let branch = this.root;
    for (const name in properties) {
      const value = properties[name];
      if (inSite(name, value)) continue;
      branch = step(branch, name);
      // The extra step keeps an object apart from the text that spells it.
      branch = typeof value === 'object' ? step(step(branch, Object), JSON.stringify(value)) : step(branch, value);
    }
    if (branch.id === undefined) {
      const rest = Object.entries(properties).filter(([name, value]) => !inSite(name, value));
      branch.id = this.properties.length;
      this.properties.push([branch.id, JSON.stringify(Object.fromEntries(rest))]);
    }
    return branch.id;
  }
}

export const byLine = (a: SiteRow, b: SiteRow): number => (a[0] ?? 0) - (b[0] ?? 0);
