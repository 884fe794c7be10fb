import { nameOf, type Repository } from './repository/repository.ts';
import { DEFAULT_ENVIRONMENT, environmentOfFile } from './stacks/environment.ts';
import type { Found, Resource, Stack } from './stacks/model.ts';
import { variablesOf } from './stacks/variables.ts';
import { doubted } from './values/unknown.ts';
import { get, listAt, scalarAt, textAt } from './values/value.ts';

/** ECS task definitions that are kept as JSON. */
export function ecs(repository: Repository): Found {
  const files = repository.find(/\.json$/, /"containerDefinitions"\s*:/, /"family"\s*:/);
  const renderers =
    files.length > 0 ? repository.find(/^\.github\/.*\.ya?ml$/, /amazon-ecs-render-task-definition/) : [];
  const stacks = files.flatMap((source): Stack[] => {
    const document = repository.documents(source)?.[0];
    const task = get(document, 'taskDefinition') ?? document;
    const name = textAt(task, 'family');
    if (!name) return [];
    const renderer = renderers.find((file) => repository.tree.text(file)?.includes(nameOf(source)));
    const containers = listAt(task, 'containerDefinitions').flatMap((container) => {
      const image = scalarAt(container, 'image');
      if (!image) return [];
      const own = textAt(container, 'name') ?? name;
      return {
        name: own,
        image: renderer ? doubted(image, `${renderer} may replace it`) : image,
        variables: variablesOf(container),
      };
    });
    const at = { file: source, line: 1 };
    const resources: Resource[] = [{ label: 'Workload', kind: 'TaskDefinition', name, at, containers }];
    return [{ environment: environmentOfFile(source) ?? DEFAULT_ENVIRONMENT, tool: 'ecs', source, resources }];
  });
  return { stacks };
}
