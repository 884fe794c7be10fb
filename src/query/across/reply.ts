import { readTakenWhole } from '../../snapshot/code/summaries.ts';
import { readWire } from '../../snapshot/code/wire.ts';
import { readCurrentOps } from '../../snapshot/ops/containers.ts';
import type { Asked } from '../scope/verb.ts';
import type { Question, Reply, ReplyTo } from './lookup.ts';
import { commitParts, lastChanges } from './reply-commits.ts';
import { countNamesakes, dependenciesOn, usesOf } from './reply-keys.ts';
import { mentionsIn } from './reply-words.ts';

/** What one snapshot says to another plane. It reads nothing of this plane's attachments. */
export async function replyTo<Q extends Question>(asked: Asked, question: Q): Promise<ReplyTo<Q>> {
  const { store, catalog, snapshot } = asked;
  const [keys, coordinates, namesakes, modules, words, routes, containers, changed, commits] = await Promise.all([
    question.keys && usesOf(snapshot, question.keys),
    question.coordinates && dependenciesOn(snapshot, question.coordinates),
    question.namesakes && countNamesakes(snapshot, question.namesakes),
    question.modules && readTakenWhole(snapshot, question.modules),
    question.words && mentionsIn(snapshot, question.words),
    question.routes ? readWire(snapshot) : undefined,
    question.containers ? readCurrentOps(store, catalog, snapshot) : undefined,
    question.changed && lastChanges(snapshot, question.changed),
    commitParts(asked, question),
  ]);
  const reply: Reply = {
    commit: snapshot.commit,
    keys,
    coordinates,
    namesakes,
    modules,
    words,
    routes,
    containers,
    changed,
    ...commits,
  };
  return reply as ReplyTo<Q>;
}
