// Spring Cloud Stream and MicroProfile's messaging. The code names a binding, and configuration gives it its destination.
import { withDefault } from '../../../flow/defaults.ts';
import { each, literals, only, text, type Val } from '../../../flow/values.ts';
import type { Sym, Unit } from '../../../link/api.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { allBeans, moduleOf } from '../model/beans.ts';
import { consume, type End, publish, type QueueLibrary, type Via } from '../model/library.ts';

/** Functional beans import nothing of the library, so only the build file shows that it is used. */
const CLOUD = 'org.springframework.cloud:spring-cloud-';

const isSet = (value: Val): boolean => literals(value).length > 0;

/** The first of some settings that the files state, or else the binding's own name. */
const configured = (reader: Reader, unit: Unit, bindings: Val, keys: (binding: string) => string[]): Val =>
  each(bindings, (item) => {
    const [binding] = literals([item]);
    if (binding === undefined) return [item];
    const settings = keys(binding).map((key) => reader.setting(unit, key));
    return settings.find(isSet) ?? withDefault(settings[0] ?? [], () => text(binding));
  });

const destination = (reader: Reader, unit: Unit, bindings: Val): Val =>
  configured(reader, unit, bindings, (binding) => [`spring.cloud.stream.bindings.${binding}.destination`]);

const buildFileOf = ({ tree }: Reader, unit: Unit): string =>
  ['pom.xml', 'build.gradle', 'build.gradle.kts'].map((name) => tree.text(moduleOf(unit) + name) ?? '').join('\n');

const binderOf = (reader: Reader, unit: Unit): Via | undefined =>
  /stream-(binder-)?kafka/.test(buildFileOf(reader, unit)) ? { over: 'KAFKA' } : undefined;

const PORTS: Record<string, string[]> = {
  Supplier: ['out-0'],
  Consumer: ['in-0'],
  Function: ['in-0', 'out-0'],
  BiConsumer: ['in-0', 'in-1'],
  BiFunction: ['in-0', 'in-1', 'out-0'],
};

/** A bean of a functional type is bound as `name-in-0` and `name-out-0`. */
function* functionalBeans(reader: Reader): Iterable<End> {
  for (const { name, method } of allBeans(reader)) {
    const { unit, decl } = method;
    const type = /\b((?:Bi)?(?:Consumer|Function)|Supplier)\s*</.exec(decl.signature ?? '')?.[1];
    const listed = ['function', 'stream.function'].flatMap((key) =>
      literals(reader.setting(unit, `spring.cloud.${key}.definition`)),
    );
    const isListed = listed.some((names) => names.split(/[;|]/).some((each) => each.trim() === name));
    for (const side of PORTS[type ?? ''] ?? []) {
      const binding =
        literals(reader.setting(unit, `spring.cloud.stream.function.bindings.${name}-${side}`))[0] ?? `${name}-${side}`;
      if (!isListed && !isSet(reader.setting(unit, `spring.cloud.stream.bindings.${binding}.destination`))) continue;
      const to = destination(reader, unit, text(binding));
      const several = literals(to).flatMap((names) =>
        names.includes(',') ? names.split(',').flatMap((each) => text(each.trim())) : [],
      );
      const via = binderOf(reader, unit);
      yield {
        ...(side.startsWith('in') ? consume(several.length ? several : to, method, via) : publish(to, via)),
        at: declaredAt(method),
      };
    }
  }
}

/** The binding of `source.output()`: what that method's `@Output` names. */
function outputOf(reader: Reader, method: Sym | undefined, receiver: Val): Val | undefined {
  const output = method && reader.annotations(method, springStream.packages).find(({ name }) => name === 'Output');
  if (output) return isSet(output.call.arg(0, 'value')) ? output.call.arg(0, 'value') : text(method.decl.name);
  return only('chain', receiver).some(({ steps }) => steps.at(-1)?.name === 'output') ? text('output') : undefined;
}

export const springStream: QueueLibrary = {
  broker: 'STREAM',
  receiver: /^streamBridge$|^MessageChannel$|output|outbound|channel$/i,
  packages: [
    'org.springframework.cloud.stream',
    ...['kafka', 'rabbit'].flatMap((binder) => [`${CLOUD}starter-stream-${binder}`, `${CLOUD}stream-binder-${binder}`]),
    `${CLOUD}stream`,
  ],
  calls: {
    send(c) {
      const { reader, call } = c;
      const binding = /bridge/i.test(c.receiverWords) ? c.arg(0) : outputOf(reader, c.receiverMethod(), c.receiver);
      return binding && publish(destination(reader, call.unit, binding), binderOf(reader, call.unit));
    },
  },
  annotations: {
    StreamListener({ reader, call }, on) {
      const binding = each(call.arg(0, 'value', 'target'), (item) =>
        item.kind === 'chain' && item.origin.endsWith('.INPUT') ? text('input') : [item],
      );
      return consume(destination(reader, call.unit, binding), on, binderOf(reader, call.unit));
    },
  },
  scan: functionalBeans,
};

/** A channel with no connector stays within its program. */
function channel(reader: Reader, unit: Unit, side: string, names: Val): { name: Val; via?: Via } | undefined {
  const [connector] = literals(names).flatMap((name) =>
    literals(reader.setting(unit, `mp.messaging.${side}.${name}.connector`)),
  );
  const keys = (name: string): string[] =>
    ['topic', 'address', 'exchange.name'].map((key) => `mp.messaging.${side}.${name}.${key}`);
  const name = configured(reader, unit, names, keys);
  const isKafka = connector ? connector.includes('kafka') : /quarkus-[\w-]*kafka/.test(buildFileOf(reader, unit));
  return connector || isKafka ? { name, via: isKafka ? { over: 'KAFKA' } : undefined } : undefined;
}

export const microProfile: QueueLibrary = {
  broker: 'STREAM',
  packages: ['org.eclipse.microprofile.reactive.messaging'],
  annotations: {
    'Incoming Outgoing Channel'({ reader, call, name }, on) {
      const isOut = name === 'Outgoing' || (name === 'Channel' && /Emitter/.test(on.decl.signature ?? ''));
      const found = channel(reader, call.unit, isOut ? 'outgoing' : 'incoming', call.arg(0, 'value'));
      return found && (isOut ? publish(found.name, found.via) : consume(found.name, on, found.via));
    },
  },
};
