// A step that fails, or a source that is not this commit, may have changed anything in an object: not only its own
// containers, but the values of a HelmRelease or the path of an Application. So the doubt is kept on the object, where
// it outlives later patches, and passes to all that the object deploys.
import { hole, reasonIn } from '../../values/unknown.ts';
import { type Mapping, Scalar, textAt, type Value } from '../../values/value.ts';

/** The key that holds an object's doubts. No manifest can write it. */
const DOUBT = '\0doubt';

/** Marks objects as uncertain, if there is a reason. */
export function doubtObjects(objects: readonly Mapping[], reason: string | undefined): void {
  if (!reason) return;
  const added = hole('', reason);
  for (const object of objects) {
    const earlier = textAt(object, DOUBT) ?? '';
    if (!earlier.includes(added)) object.set(DOUBT, new Scalar(earlier + added));
  }
}

export const doubtOf = (object: Value | undefined): string | undefined => reasonIn(textAt(object, DOUBT) ?? '');
