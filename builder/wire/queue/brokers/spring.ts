// What Spring's listeners share, whatever their broker.
import { each, either, only, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';
import { beansNear, valueOfBean } from '../model/beans.ts';
import type { Call } from '../model/call.ts';

/** An element of an annotation, with its placeholders filled. `#{mail.name}` is the name of the bean `mail`. */
export function element(annotation: Call, position: number | undefined, ...names: string[]): Val {
  const { reader, call } = annotation;
  return reader.flow.flatten(annotation.arg(position, ...names)).flatMap((item) => {
    const written = item.kind === 'text' ? item.text : '';
    const [, quoted, isList] = /^#\{'([^']*)'(\.split\(.*\))?\}$/.exec(written) ?? [];
    if (quoted && item.kind === 'text' && !isList) return reader.fill(call.unit, [{ ...item, text: quoted }]);
    const [, name, member] = /^#\{@?(\w+)(?:\.(\w+)(?:\(\))?)?\}$/.exec(written) ?? [];
    if (!name) return reader.fill(call.unit, [item]);
    const beans = beansNear(reader, call.unit, (bean) => bean.name === name);
    const isName = member === undefined || /^(name|getName)$/.test(member);
    return beans.length && isName ? either(beans.map((bean) => valueOfBean(reader, bean))) : UNKNOWN;
  });
}

/** The methods that a listener's annotation stands for: the one that it is on, or a class's marked handlers. */
export function listeners(reader: Reader, on: Sym): Sym[] {
  if (on.decl.kind === 'function') return [on];
  const isMarked = (method: Sym): boolean =>
    reader.annotations(method, ['org.springframework', '']).some(({ name }) => /^(Kafka|Rabbit)Handler$/.test(name));
  const marked = on.members.filter(isMarked);
  return marked.length ? marked : [on];
}

/** The method that a `MessageListenerAdapter` calls. Undefined for any other listener. */
export function adapted(call: Call, listener: Val): Sym | undefined {
  const { flow } = call.reader;
  const beans = each(listener, (item) =>
    item.kind === 'chain' && item.declared
      ? beansNear(call.reader, call.call.unit, ({ method }) =>
          /MessageListenerAdapter/.test(method.decl.signature?.split('(')[0] ?? ''),
        )
          .filter(({ name }, _, all) => all.length === 1 || name === item.declared?.name)
          .flatMap((bean) => valueOfBean(call.reader, bean))
      : [item],
  );
  const adapter = call.made('MessageListenerAdapter', beans);
  const delegate = adapter?.written(0);
  if (!adapter || !delegate) return undefined;
  const name = only('text', adapter.arg(1))[0]?.text ?? 'handleMessage';
  const type = flow.linker.evaluate(delegate.unit, delegate.id);
  return type.kind === 'instance' ? type.symbol.members.find(({ decl }) => decl.name === name) : undefined;
}
