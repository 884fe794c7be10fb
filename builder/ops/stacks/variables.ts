// Reads the variables and arguments that a container is given, in the shapes that Kubernetes, ECS and Terraform share.
import { hole } from '../values/unknown.ts';
import { get, listAt, mappingAt, textAt, textsAt, type Value } from '../values/value.ts';
import type { Variable } from './model.ts';

/** Stands for a value that is set, but from somewhere that is not read. */
export const UNREAD_VALUE = hole('', 'it is not read');

/** `--url=x`, `--url x` and Java's `-Durl=x` each set `url`. */
export function flagsIn(words: readonly string[]): Variable[] {
  return words.flatMap((word, i) => {
    const [, name, value = words[i + 1]] = /^-(?:-|D(?=[a-z]))?([a-z][\w.:/-]*)(?:=(.*))?$/is.exec(word) ?? [];
    return name === undefined || value === undefined || value.startsWith('-') ? [] : [{ name, value }];
  });
}

/** In order of rank, the lowest first. */
export function variablesOf(container: Value): Variable[] {
  const whole = listAt(container, 'envFrom').map((source): Variable => {
    const [configMap, secret] = ['configMapRef', 'secretRef'].map((key) => textAt(source, key, 'name'));
    const kind = configMap === undefined ? 'Secret' : 'ConfigMap';
    return { name: textAt(source, 'prefix') ?? '', from: { kind, name: configMap ?? secret ?? '' } };
  });
  const single = ['env', 'environment', 'secrets'].flatMap((list) =>
    listAt(container, list).flatMap((entry): Variable[] => {
      const [name, reference] = [textAt(entry, 'name'), get(entry, 'valueFrom', 'configMapKeyRef')];
      // A Lambda function has one block, with a map.
      if (name === undefined)
        return [...(mappingAt(entry, 'variables') ?? [])].map(([name, value]) => ({
          name,
          value: textAt(value) ?? UNREAD_VALUE,
        }));
      if (!reference) return [{ name, value: textAt(entry, 'value') ?? UNREAD_VALUE }];
      return [
        {
          name,
          from: { kind: 'ConfigMap', name: textAt(reference, 'name') ?? '', key: textAt(reference, 'key') ?? '' },
        },
      ];
    }),
  );
  return [...whole, ...single, ...flagsIn([...textsAt(container, 'command'), ...textsAt(container, 'args')])];
}
