// An operation that a plain HTTP client posts, as the entry `query` of its body.
import type { Invocation } from '../../../flow/invocation.ts';
import { only, texts, type Val } from '../../../flow/values.ts';
import type { HttpLibrary } from '../../http/model/framework.ts';
import { isFrom } from '../../reading/protocol.ts';
import type { Reader } from '../../reading/reader.ts';
import type { GraphqlLibrary } from '../model/library.ts';
import { entryIn } from './arguments.ts';

const BODIES = ['body', 'data', 'json', 'content', 'payload'];

function postedBy(reader: Reader, call: Invocation): Val | undefined {
  const given = [call.keywords, ...call.positional.flatMap((each) => only('object', reader.flow.value(each)))];
  const bodies = given.flatMap((object) => BODIES.flatMap((key) => reader.flow.members.of([object], key)));
  return entryIn(reader, [...bodies, ...given], ['query']);
}

export const postsOf = (libraries: readonly HttpLibrary[]): GraphqlLibrary => ({
  packages: libraries.flatMap(({ packages }) => packages),
  names: ['post', 'fetch', 'request', 'inject'],
  functions: [
    [/^(JSON\.stringify|json\.dumps)$/, (call) => call.arg(0)],
    ...libraries.flatMap(({ functions }) => functions ?? []),
  ],
  *use(use, reader) {
    const calls = [use.call, ...reader.after(use.call).flatMap(({ name, call }) => (name === 'send' ? call : []))];
    const document = calls.map((call) => postedBy(reader, call)).find(Boolean);
    if (!document) return;
    for (const library of libraries.filter(({ packages }) => isFrom(use.origin, packages))) {
      for (const finding of library.use?.(use, reader) ?? []) {
        if (finding.kind !== 'request') continue;
        yield { document, url: finding.url, uncertain: !texts(finding.url).some(({ text }) => /graphql/i.test(text)) };
      }
    }
  },
});
