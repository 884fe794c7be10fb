import { append } from '../../common/collections.ts';
import type { WireSite } from '../../format/endpoint.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Step } from '../../query/walk/steps.ts';
import { declarationsOf, innermostAt } from '../../snapshot/code/files.ts';
import { MAX_FILES } from './change.ts';

/** The code that declares routes whose handlers lie elsewhere, as in `router.get('/x', check, handler)`. */
export class Declarers {
  private constructor(private readonly routes: ReadonlyMap<number, WireSite[]>) {}

  static async of(snapshot: Snapshot, served: readonly WireSite[]): Promise<Declarers> {
    const files = [...new Set(served.flatMap(({ file }) => file ?? []))].slice(0, MAX_FILES);
    const declared = await declarationsOf(snapshot, files);
    const routes = new Map<number, WireSite[]>();
    for (const site of served) {
      const node = innermostAt(declared.get(site.file ?? '') ?? [], site.line ?? 0);
      if (node && node.id !== site.id) append(routes, node.id, site);
    }
    return new Declarers(routes);
  }

  declaredBy(id: number): readonly WireSite[] {
    return this.routes.get(id) ?? [];
  }

  /** The routes that run what a step ends at, beside their handlers: those on its lines, or else all that its source declares. */
  using({ src, dst, lines }: Step): readonly WireSite[] {
    const all = this.declaredBy(src);
    if (all.some(({ id }) => id === dst)) return [];
    const byLine = lines.map((line) => all.filter((site) => site.line === line));
    return byLine.length && byLine.every(({ length }) => length) ? byLine.flat() : all;
  }
}
