// Spring's and MicroProfile's configuration: `@Value`, `@ConfigurationProperties`, `Environment` and `@ConfigProperty`.
import { Invocation } from '../../../flow/invocation.ts';
import { methodCallAt } from '../../../flow/program.ts';
import { ABSENT, isAbsent, literals, type Val } from '../../../flow/values.ts';
import type { Tree } from '../../../source/tree.ts';
import { boundSections } from './sections.ts';
import { annotationOn, forKeys, outsideTypeOf, type SettingSource } from './source.ts';
import { Properties } from './spring-properties.ts';

export function springSettings(tree: Tree): SettingSource {
  const properties = new Properties(tree, true);
  const bound = boundSections(
    (type, flow) => {
      const call = annotationOn(flow, type, /^ConfigurationProperties$/);
      return call && (literals(call.arg(0, 'prefix', 'value'))[0] ?? '');
    },
    (unit, key, initial) => properties.read(unit, key, initial),
  );
  return {
    lookUp(expr, flow) {
      const { unit, id, env } = expr;
      const method = methodCallAt(unit, id);
      const isLookUp = method && /^get(Required)?Property$/.test(method.name);
      if (!isLookUp || !/\.(\w*Environment|PropertyResolver)$/.test(outsideTypeOf(flow, unit, method.receiver)))
        return bound.lookUp(expr, flow);
      const call = new Invocation(flow, env, unit, id);
      const fallback = (): Val =>
        call.positional.length > 1 ? call.arg(-1).filter(({ kind }) => kind === 'text') : [];
      return forKeys(call.arg(0), (key) => properties.read(unit, key, () => (fallback().length ? fallback() : ABSENT)));
    },
    setting: (unit, key) => properties.read(unit, key),
    fill: (unit, value) => properties.fill(unit, value),
    configured(symbol, flow, own) {
      const { unit, decl, parent } = symbol;
      const isSetter = decl.kind === 'parameter' && parent?.params.length === 1;
      const value =
        annotationOn(flow, symbol, /^Value$/) ?? (isSetter ? annotationOn(flow, parent, /^Value$/) : undefined);
      const written = value?.arg(0, 'value');
      if (written && !isAbsent(written)) return properties.fill(unit, written);
      const property = annotationOn(flow, symbol, /^ConfigProperty$/);
      const [key] = literals(property?.arg(undefined, 'name') ?? []);
      return key && property
        ? properties.read(unit, key, () => property.arg(undefined, 'defaultValue'))
        : bound.configured(symbol, flow, own);
    },
  };
}
