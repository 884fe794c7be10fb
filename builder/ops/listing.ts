import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';
import { kindOf, objectsIn, resourceOf } from './kubernetes/objects/objects.ts';
import type { Stack } from './stacks/model.ts';
import { get, listAt, type Mapping, textAt, type Value } from './values/value.ts';
import { inFile, parseYaml } from './values/yaml.ts';

/** What `--ops [ENV=]FILE` names. */
export interface Listing {
  environment: string;
  /** The file's name, without the folders of the machine that it lay on. */
  name: string;
  text: string;
}

function documentsOf({ name, text }: Listing): Value[] {
  try {
    return parseYaml(text, inFile(name), { isLimited: false });
  } catch (error) {
    throw new EdgeplaneError('failure', `--ops ${name}: ${messageOf(error)}`);
  }
}

/** A listed Pod or ReplicaSet repeats its owner, where that is listed too. */
function withoutOwned(objects: readonly Mapping[]): Mapping[] {
  const uids = new Set(objects.flatMap((object) => textAt(object, 'metadata', 'uid') ?? []));
  const hasDeployments = objects.some((object) => kindOf(object) === 'Deployment');
  const isListed = (owner: Value): boolean =>
    uids.has(textAt(owner, 'uid') ?? '') || (hasDeployments && kindOf(owner) === 'ReplicaSet');
  const isSpent = (object: Mapping): boolean =>
    kindOf(object) === 'ReplicaSet' && textAt(object, 'spec', 'replicas') === '0';
  return objects.filter((object) => !isSpent(object) && !listAt(object, 'metadata', 'ownerReferences').some(isListed));
}

/** The user asked for this file by name, so one that cannot be used stops the digest. */
export function stackOfListing(listing: Listing): Stack {
  const { environment, name } = listing;
  const documents = documentsOf(listing);
  const objects = objectsIn(documents);
  const isEmptyList = documents.some((document) => kindOf(document).endsWith('List'));
  if (objects.length === 0 && !isEmptyList) {
    const cure = 'give it the output of `helm template`, `kustomize build` or `kubectl get -o json`';
    throw new EdgeplaneError('failure', `--ops ${name} holds no Kubernetes object: ${cure}`);
  }
  const isLive = objects.some((object) => get(object, 'metadata', 'uid') ?? get(object, 'metadata', 'resourceVersion'));
  const resources = withoutOwned(objects).flatMap((object) => resourceOf(object, name) ?? []);
  return { environment, tool: 'kubernetes', source: name, origin: isLive ? 'cluster' : 'rendering', resources };
}
