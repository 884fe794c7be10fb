// `@fastify/autoload` registers each file of a folder as a plugin, with the folders on the way as its prefix:
//
//     app.register(autoload, { dir: join(__dirname, 'routes') })      // routes/orders/index.js serves below /orders
import { posix } from 'node:path';
import { folderOf } from '../../../../src/common/paths.ts';
import { World } from '../../../flow/env.ts';
import type { Flow } from '../../../flow/flow.ts';
import { Invocation } from '../../../flow/invocation.ts';
import type { CallSite } from '../../../flow/program.ts';
import { EMPTY, type Fn, isAbsent, literals, only, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Unit } from '../../../link/api.ts';
import { joinPaths } from '../../libraries/join.ts';

export const AUTOLOAD = ['@fastify/autoload', 'fastify-autoload'];

const INDEX = /\/index\.[cm]?[jt]s$/;

export interface Loaded {
  plugin: Fn;
  prefix: Val;
  /** The call of `register`. */
  at: CallSite;
}

/** The folder that `dir` names, which is written from that of the file. */
function folderLoaded(call: Invocation): string | undefined {
  const entry = only('object', call.arg(1))[0]?.entries.findLast(({ name }) => name === 'dir');
  if (entry?.name === undefined) return undefined;
  const { unit, id, env } = entry.value;
  const joined = only('text', call.flow.value(entry.value)).map((each) => each.text.replace(/^\0+/, ''));
  const parts = new Invocation(call.flow, env, unit, id).positional.flatMap((each) => literals(call.flow.value(each)));
  const path = joined[0] ?? parts.join('/');
  return path ? posix.join(folderOf(unit.path) || '.', path).replace(/\/$/, '') : undefined;
}

function prefixOf(call: Invocation, module: Val, folders: string): Val {
  const setting = (name: string, of = call.arg(1)): Val => call.flow.members.of(of, name);
  const exported = (name: string): Val => only('text', setting(name, module));
  const isTrue = (name: string): boolean => only('literal', setting(name))[0]?.text === 'true';
  if (exported('prefixOverride').length) return exported('prefixOverride');
  const named = text(isTrue('routeParams') ? folders.replaceAll('__', '/:').replace(/(^|\/)_/g, '$1:') : folders);
  const naming = setting('dirNameRoutePrefix');
  const isRewritten = only('function', naming).length > 0 && folders !== '';
  const derived = isRewritten ? UNKNOWN : isAbsent(naming) || isTrue('dirNameRoutePrefix') ? named : EMPTY;
  const given = setting('prefix', only('object', setting('options'))).filter(
    (item) => item.kind === 'text' || (item.kind === 'hole' && item.variable),
  );
  return joinPaths(given.length ? given : EMPTY, exported('autoPrefix').length ? exported('autoPrefix') : derived);
}

export function autoloaded(flow: Flow): Loaded[] {
  const { root } = new World();
  const { program } = flow;
  return program
    .calls((name) => name === 'register')
    .flatMap((at) => {
      flow.begin(root.world);
      const call = new Invocation(flow, root, at.unit, at.id);
      const isAutoload = only('chain', call.arg(0)).some(({ origin }) =>
        AUTOLOAD.some((name) => origin.startsWith(name)),
      );
      const folder = isAutoload && !program.isTest(at.owner) ? folderLoaded(call) : undefined;
      if (folder === undefined) return [];
      const units = program.units.filter(
        ({ path, module }) => path.startsWith(`${folder}/`) && !program.isTest(module),
      );
      // A folder with an index file has no other plugin.
      const indexed = new Set(units.flatMap(({ path }) => (INDEX.test(path) ? folderOf(path) : [])));
      const isLoaded = ({ path }: Unit): boolean => INDEX.test(path) || !indexed.has(folderOf(path));
      return units.filter(isLoaded).flatMap((unit) => {
        flow.begin(root.world);
        const module: Val = [{ kind: 'module', key: unit.path, parts: [unit.module] }];
        const prefix = prefixOf(call, module, folderOf(unit.path).slice(folder.length + 1));
        return only('function', flow.members.of(module, 'default')).map((plugin) => ({ plugin, prefix, at }));
      });
    });
}
