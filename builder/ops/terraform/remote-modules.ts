// A module from a registry or another repository is not in the commit, so its inputs are all that shows what it runs.
import type { Container } from '../stacks/model.ts';
import { doubted, withoutHoles } from '../values/unknown.ts';
import { get, joined, Mapping, Scalar, scalarAt, textAt, type Value } from '../values/value.ts';
import { decode } from './functions.ts';

/** Registry modules whose documented inputs are the images that they run. */
const DOCUMENTED =
  /^(?:registry\.(?:terraform\.io|opentofu\.org)\/)?(?:terraform-aws-modules\/(?:ecs|lambda|app-runner|batch)\/aws|GoogleCloudPlatform\/cloud-run\/google)(?:\/\/|$)/;
/** A module with such a source runs containers, whether or not its inputs name them. */
const RUNS_CONTAINERS =
  /app-?runner|cloud-?run|container-?(?:app|group|instance|definition)|ecs[\w/-]*(?:service|task|app)|fargate-(?:service|task|app)/i;
const IMAGE_KEY = /^(?:image_(?:uri|identifier)|(?:\w+_)?(?:container|docker)_image(?:_ur[il])?)$/;
/** An image with a tag or a digest. A virtual machine's image has neither, or more colons. */
const PINNED = /^(?:[\w.-]+(?::\d+)?\/)?[a-z\d][\w./-]*(?::\w[\w.-]*|(?::\w[\w.-]*)?@sha256:\w+)$/;

/** An image whose name and tag are separate inputs, such as `image_name` and `image_tag`. */
function imageInParts(inputs: Mapping, key: string): Scalar | undefined {
  const prefixes = ['image_', 'container_image_', 'docker_image_', ...(/image$/.test(key) ? [''] : [])];
  const part = (...names: string[]): Scalar | undefined =>
    names.flatMap((name) => prefixes.map((prefix) => scalarAt(inputs, prefix + name))).find(Boolean);
  const tag = part('tag');
  if (!tag) return undefined;
  const name = part('repository', 'repo', 'name', 'url') ?? scalarAt(inputs, 'image') ?? new Scalar('');
  return joined([name, new Scalar(':'), tag], tag.at);
}

function imagesIn(value: Value, key: string, holder: string, isInContainer: boolean): Container[] {
  if (value instanceof Scalar) {
    if (/container_(?:definitions?|properties)/.test(key) && /^\s*[[{]/.test(value.text))
      return imagesIn(decode(value), '', holder, true);
    const isPinned = PINNED.test(withoutHoles(value.text, 'x'));
    const isImage = IMAGE_KEY.test(key) || (key === 'image' && isInContainer) || (isPinned && /image/i.test(key));
    return isImage && value.text ? [{ name: holder, image: value }] : [];
  }
  const own = textAt(value, 'name') ?? (value instanceof Mapping && key && !/image|source/.test(key) ? key : holder);
  const inParts = value instanceof Mapping ? imageInParts(value, key) : undefined;
  // `for_each` holds the settings of every instance, and is no input of this one.
  const entries = [...(value?.entries() ?? [])].filter(
    ([inner, item]) => inner !== 'for_each' && !(item instanceof Scalar && inParts?.from.includes(item)),
  );
  // The items of a list or a map of images go by its name.
  const keyOf = (inner: string | number): string =>
    /images$/.test(key) ? key : typeof inner === 'string' ? inner : '';
  return [
    ...(inParts ? [{ name: own, image: inParts }] : []),
    ...entries.flatMap(([inner, item]) =>
      imagesIn(item, keyOf(inner), own, isInContainer || key.includes('container')),
    ),
  ];
}

/** The images handed to a module that is not in the commit. */
export function moduleContainers(body: Mapping, name: string): Container[] {
  const source = textAt(body, 'source') ?? '';
  const isDocumented = DOCUMENTED.test(source);
  if (isDocumented && textAt(body, 'create') === 'false') return [];
  const runs = RUNS_CONTAINERS.test(source);
  const found = imagesIn(body, '', name, isDocumented || runs);
  const containers = found.length === 0 && runs ? [{ name, image: new Scalar('', 'string', body.at) }] : found;
  // An input that is a tag alone belongs to a part of the module that builds images, and is not what it documents.
  if (isDocumented && found.length > 0 && !get(body, 'image_tag')) return found;
  return containers.map((one) => ({ ...one, image: doubted(one.image, `the module ${name} is not in the commit`) }));
}
