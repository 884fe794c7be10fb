// Sinatra's routes: the verbs in the body of a class that inherits from `Sinatra::Base`, or outside any class.
import { groupBy } from '../../../../../src/common/collections.ts';
import { importsOf } from '../../../../facts/packed.ts';
import { HOLE_MARK, text } from '../../../../flow/values.ts';
import { inheritsFrom, openingsIn, ownMethod } from '../../../../languages/ruby/rules/classes.ts';
import { callAt, type Sym } from '../../../../link/api.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { Body, Statements } from '../../../reading/statements.ts';
import { isMethod, type Route } from '../../model/framework.ts';
import { withOptionals } from '../../model/paths.ts';
import { pathValue } from './mapper.ts';

export class Sinatra {
  /** The bodies that may hold routes, by their application. The classic one, which is no class of the tree, is undefined. */
  readonly applications: Map<Sym | undefined, Sym[]>;

  constructor(
    private readonly reader: Reader,
    private readonly read: Statements,
  ) {
    const { linker, program } = reader.flow;
    const classes = openingsIn(reader.units).filter((type) =>
      inheritsFrom(linker, type, /^Sinatra::(?:Base|Application)$/),
    );
    this.applications = groupBy(classes, ({ whole }): Sym | undefined => whole);
    // Once one file has required it, any file may declare the classic application's routes.
    const isClassic = reader.units.some(({ facts }) => importsOf(facts).includes('sinatra'));
    const files = reader.units.filter(({ module, path }) => !program.isTest(module) && !/config\/routes\b/.test(path));
    if (isClassic)
      this.applications.set(
        undefined,
        files.map(({ module }) => module),
      );
  }

  routesOf(application: Sym | undefined, prefix: string): Route[] {
    return (this.applications.get(application) ?? []).flatMap((owner) => [
      ...this.inBody(this.read.bodyOf(owner), prefix),
    ]);
  }

  private *inBody(body: Body, prefix: string): Iterable<Route> {
    const { linker } = this.reader.flow;
    for (const { name, at, receiver, args, block } of this.read.of(body)) {
      if (receiver || !block || (!isMethod(name) && name !== 'namespace' && name !== 'configure')) continue;
      if (ownMethod(linker.denote(at.unit, callAt(at.unit, at.id)?.callee ?? -1))) continue;
      const own = name === 'configure' ? '' : (this.read.text(args[0]) ?? '');
      if (!isMethod(name)) yield* this.inBody(block, prefix + own);
      else
        for (const path of own === HOLE_MARK ? [own] : withOptionals(prefix + own))
          yield { kind: 'route', method: text(name), path: pathValue(path), handler: block.owner, at };
    }
  }
}
