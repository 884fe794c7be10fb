// All that a job learns of another plane: the names that a pull request's report shows, and never a file's text.
import type { Catalog, Store } from '../format/store.ts';
import { questionSchema, type Reply } from '../query/across/lookup.ts';
import { replyTo } from '../query/across/reply.ts';
import { openSnapshot } from '../store/open.ts';
import { Refusal } from './refusal.ts';

/** The parts of `lookup` that the report asks. The others tell of commits and of what is deployed. */
export const namesQuestionSchema = questionSchema.pick({
  ref: true,
  keys: true,
  coordinates: true,
  namesakes: true,
  routes: true,
});

/** Answers from the attached plane's default ref, whichever `ref` was asked. A caller sees from `commit` if it has moved. */
export async function namesIn(
  store: Store,
  own: Catalog,
  plane: string,
  question: ReturnType<typeof namesQuestionSchema.parse>,
): Promise<Reply> {
  if (!own.attachments.some(({ name, remote }) => name === plane && !remote))
    throw new Refusal(403, `The plane ${plane} is not attached to ${own.plane}.`);
  const catalog = await store.catalog(plane);
  if (!catalog) throw new Refusal(404, 'This store has no such plane.');
  return replyTo({ store, catalog, snapshot: await openSnapshot(store, catalog) }, question);
}
