import { z } from 'zod';
import type { Finding } from '../answer/answer.ts';
import { oneLine, titled } from '../answer/rows.ts';
import { present } from '../common/collections.ts';
import { counted, firstFew } from '../common/counted.ts';
import { EdgeplaneError } from '../common/errors.ts';
import { MAX_NAME_LENGTH } from '../query/across/lookup.ts';
import { type Peers, withOwn } from '../query/across/peers.ts';
import { unsearchedNotes } from '../query/across/search.ts';
import { type DeployedRow, type Deployments, deployedNotes, readDeployments } from '../query/deployed/rows.ts';
import { ofImage, ofWorkload, workloadPathOf } from '../query/deployed/select.ts';
import { acrossAll } from '../query/everywhere/spread.ts';
import { shortSha } from '../query/history/revisions.ts';
import { nonAnswer } from '../query/past/findings.ts';
import { callAgain, cursorParameter, Pager } from '../query/scope/cursor.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { commitsNamed, type NamedCommit, namedJson, type State, stateOf } from './deployed/revision.ts';
import { deployedRow } from './deployed/rows.ts';

const FIRST_ROWS = 200;
const FIRST_PROBLEMS = 10;
const [PLANES_NAMED, ENVIRONMENTS_NAMED] = [10, 40];

const STATES: Record<State, string> = {
  runs: 'runs it',
  contains: 'runs a later commit that contains it',
  lacks: 'does not have it yet',
  unknown: 'cannot tell, since the image is tied to no commit or the history is too shallow',
};

const parameters = {
  target: z.string().min(1).max(MAX_NAME_LENGTH).optional().describe('Workload, image or revision'),
  environment: z.string().min(1).max(MAX_NAME_LENGTH).optional(),
  across: acrossAll,
  cursor: cursorParameter,
};
type Input = z.output<z.ZodObject<typeof parameters>>;

interface Reading {
  asked: Asked;
  input: Input;
  group: Peers;
  deployments: Deployments;
  /** The rows of the environment that was asked for. */
  rows: DeployedRow[];
}

type List = { name: string; title: string; rows: (DeployedRow & { state?: State })[] };

async function read(asked: Asked, input: Input, group: Peers, containing?: string): Promise<Reading> {
  const deployments = await readDeployments(group, containing);
  const { environment } = input;
  const rows = deployments.rows.filter((row) => environment === undefined || row.environment === environment);
  // An environment may be missing only because its plane is.
  if (rows.length === 0 && deployments.rows.length && group.unread.length === 0) {
    const known = firstFew([...new Set(deployments.rows.map((row) => row.environment))], ENVIRONMENTS_NAMED);
    throw new EdgeplaneError(
      'usage',
      `deployed: environment must be one of ${known}, not ${JSON.stringify(environment)}`,
    );
  }
  return { asked, input, group, deployments, rows };
}

function findingOf({ asked, input, group, deployments }: Reading, lists: readonly List[]): Finding {
  const { target, environment, across, cursor } = input;
  const pager = new Pager(asked, cursor, (next) =>
    callAgain(asked, 'deployed', target ? [target] : [], { environment, across, cursor: next }),
  );
  const pages = lists.map(({ name, title, rows }) => {
    const { shown, section } = pager.list(name, rows, FIRST_ROWS);
    const heading = `${title} (${rows.length})`;
    const sections = section(heading, (row) => deployedRow(row, deployments, asked.snapshot.plane));
    return { shown, sections: rows.length || pager.continued ? sections : [{ items: [heading] }] };
  });
  const problems = pager.list('problems', deployments.problems, FIRST_PROBLEMS);
  const all = lists.flatMap(({ rows }) => rows);
  const planes = [...deployments.planes].map(([plane, { commit }]) => ({ plane, commit }));
  const others = planes
    .filter(({ plane }) => plane !== asked.snapshot.plane)
    .map(({ plane, commit }) => `${plane} at ${shortSha(commit)}`);
  return {
    status: 'ok',
    data: {
      rows: pages.flatMap(({ shown }) => shown),
      total: all.length,
      planes,
      unread: group.unread,
      problems: problems.shown,
      cursor: pager.finish(),
    },
    sections: [
      { items: others.length ? [oneLine(`with  ${firstFew(others, PLANES_NAMED)}`)] : [] },
      ...pages.flatMap(({ sections }) => sections),
      ...problems.section(`problems (${deployments.problems.length})`, ({ plane, path, reason }) =>
        oneLine(`${path}${others.length ? ` in ${plane}` : ''}: ${reason}`),
      ),
    ],
    notes: deployedNotes(group, deployments, all),
  };
}

const listing = (reading: Reading, rows: DeployedRow[]): Finding =>
  findingOf(reading, [{ name: 'rows', title: 'containers', rows }]);

function nothing(reading: Reading, reason: string, message: string): Finding {
  const { data, sections, notes } = findingOf(reading, []);
  const workloads = [...new Set(reading.rows.map(workloadPathOf))];
  const known = titled(`workloads (${workloads.length})`, workloads.map(oneLine));
  return nonAnswer(reason, message, { data: { ...data, workloads }, sections: [...sections, ...known], notes });
}

const namedRow = ({ plane, commit }: NamedCommit): string =>
  oneLine(`${shortSha(commit.sha)} of ${plane}  ${commit.committedAt.slice(0, 10)}  ${commit.subject}`.trimEnd());

/** The asked plane's meaning of a revision comes first, since `main` and `v1.0.0` are in most repositories. */
async function shipped({ asked, input, group }: Reading, named: readonly NamedCommit[]): Promise<Finding> {
  const own = named.filter(({ plane }) => plane === asked.snapshot.plane);
  const meant = own.length ? own : named;
  const [first] = meant as [NamedCommit];
  const { sha } = first.commit;
  if (meant.some(({ commit }) => commit.sha !== sha)) {
    return nonAnswer('ambiguous-revision', `${input.target} names several commits: ask again with one's sha.`, {
      status: 'candidates',
      data: { rows: [], candidates: meant.map(namedJson) },
      sections: [{ title: 'candidates', items: meant.map(namedRow) }],
    });
  }
  const reading = await read(asked, input, group, sha);
  const planes = named.filter(({ commit }) => commit.sha === sha).map(({ plane }) => plane);
  const rows = reading.rows.map((row) => ({ ...row, state: stateOf(row, sha, planes, reading.deployments) }));
  const inState = (name: string): List['rows'] => rows.filter(({ state }) => state === name);
  const lists = Object.entries(STATES).map(([name, title]) => ({ name, title, rows: inState(name) }));
  const { data, sections, notes } = findingOf(reading, lists);
  const foreign = rows.filter(({ state }) => !state).length;
  const namesakes = named
    .filter(({ commit }) => commit.sha !== sha)
    .map((each) => `${shortSha(each.commit.sha)} of ${each.plane}`);
  const more = [
    rows.some(({ state }) => state === 'lacks') &&
      'A cherry-pick or a squash of it is another commit, and is not seen.',
    foreign && `Left out: ${counted(foreign, 'container')} built from other repositories.`,
    namesakes.length && oneLine(`${input.target} also names ${firstFew(namesakes, PLANES_NAMED)}: ask with that sha.`),
  ];
  return {
    status: 'ok',
    data: {
      revision: namedJson(first),
      totals: Object.fromEntries(lists.map(({ name, rows }) => [name, rows.length])),
      ...data,
    },
    sections: [{ items: [`revision  ${namedRow(first)}`] }, ...sections],
    notes: [...present(...more), ...notes],
  };
}

async function deployedOf(input: Input, asked: Asked): Promise<Finding> {
  const reading = await read(asked, input, await withOwn(asked, input.across));
  const { target, environment } = input;
  const { rows, group } = reading;
  if (rows.length === 0) {
    const cure = 'If they are in another repository, `edgeplane attach` its plane.';
    return nothing(reading, 'no-workloads', `No manifest that was read runs a container. ${cure}`);
  }
  if (target === undefined) return listing(reading, rows);
  const direct = [ofWorkload(rows, target), ofImage(rows, target)].find(({ length }) => length);
  if (direct) return listing(reading, direct);
  const { named, unsearched } = await commitsNamed(asked, group, target);
  if (named.length) return shipped(reading, named);
  const containers = rows.filter(({ container }) => container === target);
  if (containers.length) return listing(reading, containers);
  const where = environment === undefined ? '' : ` in ${environment}`;
  const finding = nothing(reading, 'unknown-target', `${target} is no workload${where}, image or revision here.`);
  return { ...finding, notes: [...finding.notes, ...unsearchedNotes(unsearched)] };
}

export const deployed = defineVerb({
  name: 'deployed',
  description:
    'Which commit each workload runs, by its manifests, and how far behind that is. With a revision: where it has shipped and where not yet.',
  input: parameters,
  positional: ['target'],
  everywhere: 'by itself',
  sourceFree: true,
  run: deployedOf,
});
