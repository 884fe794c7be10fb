import { join, resolve } from 'node:path';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { embedAll } from '../embed/embedding.ts';
import { toEmbed, writeVectors } from '../embed/vectors.ts';
import { Cache } from '../parse/cache.ts';
import type { Database } from '../write/database/database.ts';
import type { Document } from '../write/search/documents.ts';
import type { DigestRun } from './run.ts';

/** Vectors depend on the model and the text alone, so their cache outlives an upgrade. */
const FINGERPRINT = '0000000000000001';

/** Adds vectors where they were asked for. If the endpoint fails, the snapshot has none and the digest says so. */
export async function embedDocuments(run: DigestRun, db: Database, documents: () => Document[]): Promise<void> {
  const { embedding, cache: folder = join(run.store, 'cache'), rebuild = false } = run.options;
  if (!embedding) return;
  run.progress('embedding');
  const cache = new Cache(resolve(folder, 'vectors'), FINGERPRINT, {
    maxBytes: run.settings.digest.max_cache_size,
    rebuild,
  });
  const embedded = toEmbed(documents());
  try {
    const texts = embedded.map(({ text }) => text);
    const vectors = await embedAll(embedding, cache, texts, (count) => run.progress('embedding', count));
    await writeVectors(db, embedding.model, embedded, vectors);
  } catch (error) {
    if (!(error instanceof EdgeplaneError)) throw error;
    run.warnings.push(`no vectors were stored, so search will use words alone: ${error.message}`);
  }
  cache.trim();
  if (cache.failure) run.warnings.push(`the cache of vectors could not be written: ${cache.failure}`);
}
