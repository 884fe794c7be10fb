import { UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Use } from '../../reading/protocol.ts';
import type { Reader } from '../../reading/reader.ts';
import type { GraphqlLibrary } from '../model/library.ts';
import { documentIn, entryIn, urlsOf } from './arguments.ts';

interface Client extends Pick<GraphqlLibrary, 'packages' | 'functions' | 'scan'> {
  /** The calls that send a document, and those that make a client, with spaces between their names. */
  senders: string;
  makers: string;
  /** The calls that look a document up in the cache. */
  caches?: string;
  /** Reads a call whose document is not its first argument. */
  read?(use: Use, reader: Reader): { document: Val; url?: Val } | undefined;
}

/** A client whose calls take the document first, or as an entry of their options. */
export function client({ senders, makers, caches = '', read, ...library }: Client): GraphqlLibrary {
  const local = caches.split(/\s+/).filter(Boolean);
  const names = [...senders.split(/\s+/), ...local];
  return {
    ...library,
    names,
    makers: makers.split(/\s+/),
    *use(use, reader) {
      const { name, call, before } = use;
      if (!names.includes(name)) return;
      const [first] = call.positional;
      const own = read?.(use, reader);
      const document =
        own?.document ?? (first ? documentIn(reader, first) : entryIn(reader, [call.keywords])) ?? UNKNOWN;
      const chosen = call.option(call.arg(1), 'client').flatMap((item) => (item.kind === 'chain' ? item.steps : []));
      const url = own?.url ?? urlsOf(chosen.length ? chosen : before);
      yield { document, url: url.length ? url : undefined, local: local.includes(name) };
    },
  };
}
