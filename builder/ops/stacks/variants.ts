// Tells a Compose variant that is an environment, as `compose.prod.yaml` is, from one that adds a tool or a test run.
import { environmentInName } from './environment.ts';
import type { Resource, Stack } from './model.ts';

const TOOL =
  /(?:^|[._-])(?:tests?|testing|e2e|ci|integration|lint|debug|tools?|zipkin|jaeger|tracing|otel|logging|monitoring|metrics|observability|profiling|prometheus|grafana|elk)(?:$|[._-])/i;

const imageOf = (resource: Resource | undefined): string | undefined => resource?.containers?.[0]?.image.text;

/**
 * The stack of a variant. Unless it is an environment, what it adds or changes runs in that of its `base`, with a note.
 * It is one if it is named like one, stands alone, changes an image, or only configures what the base runs.
 */
export function placeVariant<S extends Stack>(
  stack: S,
  base: Pick<Stack, 'environment'> & Partial<Stack>,
  isEmpty: boolean,
): S {
  const before = new Map(base.resources?.map((resource) => [resource.name, resource]));
  const added = stack.resources.filter(({ name }) => !before.has(name));
  const repeats = (resource: Resource): boolean => imageOf(before.get(resource.name)) === imageOf(resource);
  const changesImage = stack.resources.some((resource) => before.has(resource.name) && !repeats(resource));
  const isOwn = !base.resources || changesImage || (!added.length && !isEmpty);
  if (environmentInName(stack.environment) || (isOwn && !TOOL.test(stack.environment))) return stack;
  const resources = stack.resources.map((resource) => ({
    ...resource,
    repeats: repeats(resource),
    containers: resource.containers?.map((one) => ({
      ...one,
      note: [one.note, `runs only with ${stack.source}`].filter(Boolean).join('; '),
    })),
  }));
  return { ...stack, variant: stack.environment, environment: base.environment, resources };
}
