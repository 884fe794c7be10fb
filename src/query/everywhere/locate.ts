// Finds the plane that declares a name, for a verb that starts from one declaration when no plane was named.
import type { Finding } from '../../answer/answer.ts';
import { oneLine, symbolJson, symbolRow, titled } from '../../answer/rows.ts';
import { present } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import type { Store } from '../../format/store.ts';
import type { CodeNode } from '../../snapshot/code/nodes.ts';
import { unreadNotes } from '../across/peers.ts';
import { endingSieve } from '../across/sieves.ts';
import { resolveExactly } from '../names/resolve.ts';
import { choosePlanes, visitPlanes } from './choose.ts';

const MAX_PLANES = 12;
const NODES_PER_PLANE = 3;

/** The one plane that declares a name, or else an answer that lists those that do. */
export async function planeDeclaring(store: Store, name: string): Promise<string | Finding> {
  const { planes, total } = await choosePlanes(store, { sieves: [endingSieve(name, true)] });
  const { found, unread, left } = await visitPlanes<CodeNode[]>(
    store,
    planes,
    ({ length }) => MAX_PLANES - length,
    async (snapshot) => {
      const declared = (await resolveExactly(snapshot, name)).known.filter(({ external }) => !external);
      return declared.length ? declared.slice(0, NODES_PER_PLANE) : undefined;
    },
  );
  if (found[0] && found.length === 1 && unread.length + left.length === 0) return found[0].plane;
  const candidates = found.flatMap(({ plane, value }) => value.map((node) => ({ plane, ...symbolJson(node) })));
  const rows = candidates.map((row) => `${oneLine(row.plane)}  ${symbolRow(row)}`);
  const none = `not found: none of the ${total - unread.length - left.length} planes that were searched declares ${oneLine(name)}`;
  return {
    status: found.length ? 'candidates' : 'not-found',
    data: { name, candidates, atLeast: left.length > 0, unread },
    sections: found.length
      ? titled(`candidates for ${oneLine(name)}; ask again with one plane and key`, rows)
      : [{ items: [none] }],
    notes: present(
      left.length && `${counted(left.length, 'more plane')} may declare it. search with exact lists them all.`,
      ...unreadNotes({ unread, hidden: 0 }),
    ),
  };
}
