import { clone, get, listAt, Mapping, mappingOf, put, Scalar, textAt, toJson, type Value } from '../../values/value.ts';

/** The lists that Kubernetes merges item by item, and the key that pairs their items. */
const MERGE_KEYS = new Map([
  ['containers', 'name'],
  ['initContainers', 'name'],
  ['env', 'name'],
  ['volumes', 'name'],
  ['imagePullSecrets', 'name'],
  ['volumeMounts', 'mountPath'],
]);

const directive = (value: Value): string | undefined => textAt(value, '$patch');

function mergeList(base: readonly Value[], patch: readonly Value[], key: string): Value[] {
  const items = patch.filter((item) => textAt(item, key) !== undefined);
  if (patch.some((item) => directive(item) === 'replace' && !items.includes(item))) return clone(items);
  const twin = (list: readonly Value[], item: Value): Value =>
    list.find((other) => textAt(other, key) === textAt(item, key)) ?? null;
  // Kustomize puts the patch's items first, which later patches by index rely on.
  const patched = items
    .filter((item) => directive(item) !== 'delete')
    .map((item) => strategicMerge(twin(base, item), item));
  return [...patched, ...base.filter((item) => !twin(items, item))];
}

/** Kubernetes' strategic merge patch. `byName` is off for custom resources, whose lists are replaced whole. */
export function strategicMerge(base: Value, patch: Value, byName = true): Value {
  if (!(patch instanceof Mapping)) return clone(patch);
  const keeps = base instanceof Mapping && directive(patch) !== 'replace';
  const result = keeps ? mappingOf(base, base.at) : mappingOf([], patch.at);
  for (const [key, item] of patch) {
    if (key.startsWith('$')) continue;
    const mergeKey = byName ? MERGE_KEYS.get(key) : undefined;
    if (item === null || directive(item) === 'delete') result.delete(key);
    else if (mergeKey && Array.isArray(item)) result.set(key, mergeList(listAt(result, key), item, mergeKey));
    else result.set(key, strategicMerge(get(result, key), item, byName));
  }
  return result;
}

const stepsOf = (pointer: string | undefined): string[] =>
  (pointer ?? '')
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));

function remove(object: Mapping, path: readonly string[]): Value {
  const [parent, last, value] = [get(object, ...path.slice(0, -1)), path.at(-1) ?? '', get(object, ...path)];
  if (parent instanceof Mapping) parent.delete(last);
  else if (Array.isArray(parent)) parent.splice(Number(last), 1);
  return value;
}

function add(object: Mapping, path: readonly string[], value: Value, replaces: boolean): void {
  const [parent, last] = [get(object, ...path.slice(0, -1)), path.at(-1) ?? ''];
  if (parent instanceof Scalar || (parent === null && path.includes('containers'))) {
    throw new Error(`a patch names /${path.join('/')}, which is not there`);
  }
  if (Array.isArray(parent)) parent.splice(last === '-' ? parent.length : Number(last), replaces ? 1 : 0, value);
  else put(object, path.with(-1, last === '-' ? '0' : last), value);
}

/** Applies a JSON Patch (RFC 6902) in place. */
export function jsonPatch(object: Mapping, operations: readonly Value[]): void {
  for (const operation of operations) {
    const op = textAt(operation, 'op');
    const [path, from] = [stepsOf(textAt(operation, 'path')), stepsOf(textAt(operation, 'from'))];
    const value = clone(get(operation, 'value'));
    if (op === 'add' || op === 'replace') add(object, path, value, op === 'replace');
    else if (op === 'remove') remove(object, path);
    else if (op === 'move') add(object, path, remove(object, from), false);
    else if (op === 'copy' && toJson(object).length < 1e6) add(object, path, clone(get(object, ...from)), false);
    else if (op !== 'test' || toJson(get(object, ...path)) !== toJson(value))
      throw new Error(`a patch's ${op} operation fails`);
  }
}
