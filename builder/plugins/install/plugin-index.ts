import { dirname, resolve } from 'node:path';
import * as z from 'zod/mini';
import { EdgeplaneError, messageOf } from '../../../src/common/errors.ts';
import { readText } from '../../common/encoding.ts';
import { PLUGIN_NAME, SETTINGS_FILE, type Settings } from '../../settings/settings.ts';
import { bytesAt, isUrl } from '../fetch.ts';
import { plain } from '../text.ts';

const line = z.pipe(z.string('must be a string'), z.transform(plain));
const listingSchema = z.object(
  {
    name: z.string('must be a string').check(z.regex(PLUGIN_NAME, "must be a plugin's name")),
    description: z._default(line, ''),
    url: line,
    sha256: z.string('must be a string').check(z.toLowerCase(), z.regex(/^[0-9a-f]{64}$/, 'must be 64 hex digits')),
  },
  'must be an object',
);
const indexSchema = z.object({ plugins: z.array(listingSchema, 'must be a list') }, 'must be an object');

/** One plugin of the index. Its `url` is a whole URL or an absolute path. */
export type Listing = z.output<typeof listingSchema>;

/** The plugins of the index that the settings point to. */
export async function readIndex(root: string, { plugin_host: { index } }: Settings): Promise<Listing[]> {
  if (!index) {
    throw new EdgeplaneError(
      'failure',
      `there is no index to look in: give a path or a URL, or set index under [plugin_host] in ${SETTINGS_FILE}`,
    );
  }
  const home = isUrl(index) ? index : resolve(root, index);
  const text = readText(await bytesAt(home)) ?? '';
  const locate = (url: string): string => {
    if (!isUrl(home)) return isUrl(url) ? url : resolve(dirname(home), url);
    const { href } = new URL(url, home);
    if (!isUrl(href)) throw new Error(`${url} is not an HTTP URL`);
    return href;
  };
  try {
    const { data, error } = indexSchema.safeParse(JSON.parse(text));
    if (error) throw new Error(`${error.issues[0]?.path.join('.') || 'it'} ${error.issues[0]?.message}`);
    return data.plugins.map((listing) => ({ ...listing, url: locate(listing.url) }));
  } catch (error) {
    throw new EdgeplaneError('failure', `${index} is not an index of plugins: ${plain(messageOf(error))}`);
  }
}
