// Django's signals: `signal.send(sender)` runs what `@receiver` or `connect` gave that signal, for that sender or for any.
// A model's own `save` and `delete` send signals too, with the model as the sender.
import { type CallSite, calleeName } from '../../flow/program.ts';
import { ABSENT, type Item, lastName, only, type Val } from '../../flow/values.ts';
import { optionsOf, Sym, type Value } from '../../link/api.ts';
import type { Reader } from '../../wire/reading/reader.ts';
import { listenerOf, outsideBases, readCalls, receiverTerm } from './calls.ts';
import { type Fit, type HopFramework, joined } from './hop.ts';

const SIGNAL = /^django\.(?:dispatch|db\.models\.signals)\.(?:\w+\.)?(?:Model)?Signal$/;
const MODEL_SIGNALS = 'django.db.models.signals';
const MODEL_BASE = /^django\..*\b(?:Model|Abstract(?:Base)?User)$/;
const BUILT_IN_MODEL = /^django\.contrib\.auth\.models\.(?:User|Group)$/;
const [SAVE, DELETE] = [
  ['pre_save', 'post_save'],
  ['pre_delete', 'post_delete'],
];
/** The signals that methods of a row, and of a manager or a query set, send. Each has a twin that starts with `a`. */
const OF_ROW = new Map([
  ['save', SAVE],
  ['delete', DELETE],
]);
const OF_QUERY = new Map([
  ['create', SAVE],
  ['create_user', SAVE],
  ['create_superuser', SAVE],
  ['get_or_create', SAVE],
  ['update_or_create', SAVE],
  ['delete', DELETE],
]);

/** A class of the tree, the dotted name of one outside it, or a label such as `shop.Order`. */
type Sender = Sym | string | { label: string } | 'any' | 'unknown';

/** A signal that the tree makes is known by its construction, and one of a library by its dotted name. */
const signalsOf = (value: Val): string[] =>
  only('chain', value).flatMap(({ origin, steps }) => {
    if (steps.length === 0) return origin;
    return steps.length === 1 && SIGNAL.test(origin) ? (steps[0]?.call?.siteKey ?? []) : [];
  });

function senderOf(item: Item): Sender {
  if (item.kind === 'none') return 'any';
  if (item.kind === 'type') return item.symbol;
  if (item.kind === 'text' && item.holes.length === 0) return { label: item.text.toLowerCase() };
  const isNamed = item.kind === 'chain' && item.steps.length === 0 && !item.origin.startsWith('django.conf.');
  return isNamed ? item.origin : 'unknown';
}

function fitOfSenders(sent: Sender, wanted: Sender): Fit {
  if (wanted === 'any') return 'yes';
  if (sent === 'unknown' || wanted === 'unknown') return 'maybe';
  if (typeof wanted === 'string' || wanted instanceof Sym) return sent === wanted ? 'yes' : 'no';
  if (!(sent instanceof Sym)) return typeof sent === 'object' && sent.label === wanted.label ? 'yes' : 'no';
  const [app = '', model] = wanted.label.split('.');
  if (model !== sent.decl.name.toLowerCase()) return 'no';
  return sent.unit.path.toLowerCase().split('/').includes(app) ? 'yes' : 'maybe';
}

/** The signals that Django sends for a call such as `order.save()` or `Order.objects.create()`. */
function* modelSignals(reader: Reader): Iterable<{ at: CallSite; signal: string; sender: Sender }> {
  const { program, linker } = reader.flow;
  const modelOf = (row: Value | undefined): Sym | string | undefined => {
    if (row?.kind === 'external') return row.instance && BUILT_IN_MODEL.test(row.key) ? row.key : undefined;
    if (row?.kind !== 'instance' || row.symbol.unit.library) return undefined;
    return outsideBases(reader, row.symbol).some((base) => MODEL_BASE.test(base)) ? row.symbol : undefined;
  };
  const isQuery = (value: Value): boolean =>
    (value.kind === 'external'
      ? [value.key]
      : value.kind === 'instance'
        ? outsideBases(reader, value.symbol)
        : []
    ).some((key) => key.startsWith('django.') && /(?:Manager|QuerySet)$/.test(lastName(key)));
  const plain = (name = ''): string => name.replace(/^a/, '');
  for (const at of program.calls((name) => OF_ROW.has(plain(name)) || OF_QUERY.has(plain(name)))) {
    const name = plain(calleeName(at.unit, at.id));
    for (const receiver of optionsOf(linker.evaluate(at.unit, receiverTerm(at)))) {
      const row = modelOf(receiver);
      const sender = row ?? (isQuery(receiver) && 'args' in receiver ? modelOf(receiver.args?.[0]) : undefined);
      if (!sender) continue;
      for (const signal of (row ? OF_ROW : OF_QUERY).get(name) ?? [])
        yield { at, signal: `${MODEL_SIGNALS}.${signal}`, sender };
    }
  }
}

export const djangoSignals: HopFramework = {
  name: 'django-signals',
  languages: ['python'],
  packages: ['django'],
  doubt: 'the sender is not proved to be the one that a receiver asks for',
  find(reader) {
    const { flow } = reader;
    const pairs = (signals: Val, senders: Val): { signal: string; sender: Sender }[] =>
      signalsOf(flow.flatten(signals)).flatMap((signal) => senders.map((item) => ({ signal, sender: senderOf(item) })));
    const decorated = reader.annotated().flatMap((handler) =>
      reader
        .annotations(handler, ['django.dispatch'])
        .flatMap(({ name, call }) =>
          name === 'receiver' ? pairs(call.arg(0, 'signal'), call.arg(undefined, 'sender')) : [],
        )
        .map((pair) => ({ ...pair, handler })),
    );
    const connected = readCalls(reader, ['connect'], ({ call, receiver }) => {
      const senders = call.arg(1, 'sender');
      const found = pairs(receiver, senders);
      const { handler, holes } = listenerOf(reader, found.length ? call.written(0, 'receiver') : undefined);
      return found.map((pair) => ({ ...pair, handler, message: holes, setting: only('hole', senders) }));
    }).flatMap(({ handler, ...rest }) => (handler ? [{ ...rest, handler }] : []));
    const listeners = [...decorated, ...connected];
    if (listeners.length === 0) return [];
    const sent = readCalls(reader, ['send', 'send_robust', 'asend', 'asend_robust'], ({ call, receiver }) =>
      pairs(receiver, signalsOf(receiver).length ? call.arg(0, 'sender') : ABSENT),
    );
    return joined(reader, 'NOTIFIES', [...sent, ...modelSignals(reader)], listeners, (sender, listener) =>
      sender.signal === listener.signal ? fitOfSenders(sender.sender, listener.sender) : 'no',
    );
  },
};
