// Spring's and MicroProfile's configuration: `@Value`, `@ConfigProperty`.
import { isAbsent, literals } from '../../../flow/values.ts';
import type { Tree } from '../../../source/tree.ts';
import { annotationOn, type SettingSource } from './source.ts';
import { Properties } from './spring-properties.ts';

export function springSettings(tree: Tree): SettingSource {
  const properties = new Properties(tree, true);
  return {
    setting: (unit, key) => properties.read(unit, key),
    fill: (unit, value) => properties.fill(unit, value),
    configured(symbol, flow) {
      const { unit, decl, parent } = symbol;
      const isSetter = decl.kind === 'parameter' && parent?.params.length === 1;
      const value =
        annotationOn(flow, symbol, /^Value$/) ?? (isSetter ? annotationOn(flow, parent, /^Value$/) : undefined);
      const written = value?.arg(0, 'value');
      if (written && !isAbsent(written)) return properties.fill(unit, written);
      const property = annotationOn(flow, symbol, /^ConfigProperty$/);
      const [key] = literals(property?.arg(undefined, 'name') ?? []);
      return key && property ? properties.read(unit, key, () => property.arg(undefined, 'defaultValue')) : undefined;
    },
  };
}
