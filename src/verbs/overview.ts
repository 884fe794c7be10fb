import { z } from 'zod';
import type { Finding } from '../answer/answer.ts';
import { oneLine } from '../answer/rows.ts';
import { groupBy, pluck, present } from '../common/collections.ts';
import { counted } from '../common/counted.ts';
import { folderOf } from '../common/paths.ts';
import { codeMeta } from '../format/code/schema.ts';
import type { Snapshot } from '../format/snapshot.ts';
import { graphNotes } from '../query/scope/blind-spots.ts';
import { callAgain } from '../query/scope/cursor.ts';
import { treePath } from '../query/scope/paths.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { Matcher } from '../query/wire/match.ts';
import { pathsUnder } from '../snapshot/code/files.ts';
import { readSummary } from '../snapshot/code/summaries.ts';
import { readServices, readWire } from '../snapshot/code/wire.ts';
import { fittedSections, type Service } from './overview/text.ts';
import { serviceMap } from './services/map.ts';

const USUAL_BUDGET = 6_000;
/** The characters of the line that opens every answer, beside the plane and the ref. */
const HEADING = 50;

/** All that a snapshot with no summaries can say. */
function olderOverview(snapshot: Snapshot, path: string): Finding {
  const { files, languages } = codeMeta(snapshot).counts;
  const named = languages.map((each) => `${each.language} (${each.files})`).join(', ');
  return {
    status: 'ok',
    data: { path, summary: null, services: [] },
    sections: [{ items: [`the repository has ${counted(files, 'file')}${named && `: ${named}`}`] }],
    notes: [
      'This snapshot is from before overviews were recorded, so it lacks the parts, entry points, routes, models and commands. Digest it again.',
    ],
  };
}

async function noSummary(asked: Asked, path: string): Promise<Finding> {
  const [first] = await pathsUnder(asked.snapshot, path, 1);
  const [name, snippet] = [oneLine(path), oneLine(callAgain(asked, 'snippet', [path]))];
  const why =
    first === undefined
      ? `no folder is ${name}`
      : first === path
        ? `${name} is a file. ${snippet} shows it, and ${oneLine(callAgain(asked, 'overview', [folderOf(path) || '.']))} its folder`
        : `${name} holds no source. ${snippet} lists its files`;
  return {
    status: 'not-found',
    data: { path, summary: null, services: [] },
    sections: [{ items: [`not found: ${why}`] }],
    notes: [],
  };
}

async function servicesIn(snapshot: Snapshot, path: string): Promise<Service[]> {
  const { services } = await readServices(snapshot);
  const own = services.filter(({ folder }) => !path || folder === path || folder.startsWith(`${path}/`));
  const hasLinks = own.length > 0 && services.length > 1;
  const links = hasLinks
    ? serviceMap(new Matcher([{ ...(await readWire(snapshot)), plane: snapshot.plane }])).links
    : [];
  const bySender = groupBy(links, ({ from }) => from);
  return own.map(({ name, folder }) => {
    const calls = present(...pluck(bySender.get(name) ?? [], 'to'));
    return { name, folder, calls: [...new Set(calls)] };
  });
}

export async function overviewOf(asked: Asked, path: string): Promise<Finding> {
  const { snapshot, budget = USUAL_BUDGET } = asked;
  if (!snapshot.meta.overview) return olderOverview(snapshot, path);
  const [summary, services] = await Promise.all([readSummary(snapshot, path), servicesIn(snapshot, path)]);
  if (!summary) return noSummary(asked, path);
  const notes = graphNotes(snapshot);
  const room = budget - HEADING - (snapshot.plane + snapshot.ref + notes.join('\nnote: ')).length;
  return { status: 'ok', data: { path, summary, services }, sections: fittedSections(summary, services, room), notes };
}

export const overview = defineVerb({
  name: 'overview',
  description:
    'What a repository or folder is: its parts and how they depend, entry points, routes, models, and how to build and test.',
  input: { path: z.string().max(1_000).optional().describe('A folder') },
  positional: ['path'],
  run: ({ path = '' }, asked) => overviewOf(asked, treePath(path, 'path')),
});
