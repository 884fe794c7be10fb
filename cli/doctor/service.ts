import { setTimeout as sleep } from 'node:timers/promises';
import { counted } from '../../src/common/counted.ts';
import { FORMAT_HEADER, OLDEST_READER } from '../../src/format/snapshot.ts';
import { READ_LIMITS } from '../../src/store/bucket/reader.ts';
import { status } from '../../src/verbs/status.ts';
import { Service } from '../common/service.ts';
import { type Checks, fail, type Heads } from './checks.ts';

const PLANES_ASKED = 20;

const short = (commit: string | null | undefined): string => commit?.slice(0, 12) ?? 'nothing';

async function servedHeads(service: Service): Promise<Heads> {
  return new Map((await service.described()).map(({ name, commit }) => [name, commit]));
}

async function checkHealth(open: Service): Promise<string> {
  const { status, headers, body } = await open.send('/health');
  if (body === '{"status":"ok"}') return `${open.base} is an Edgeplane service`;
  const elsewhere = headers.location;
  if (elsewhere)
    fail(`${open.base} redirects to ${elsewhere.split('?')[0]}. Use the final address, with no login page before it.`);
  fail(`${open.base}/health answered HTTP ${status}, and not as an Edgeplane service does. Check --url.`);
}

async function checkFormat(open: Service): Promise<string> {
  const format = Number((await open.send('/health')).headers[FORMAT_HEADER] ?? 1);
  if (format >= OLDEST_READER) return `the service reads snapshots up to format ${format}`;
  fail(
    `The service reads format ${format}, and this Edgeplane writes format ${OLDEST_READER}. Run \`edgeplane deploy\`, or restart \`edgeplane serve\`, before you publish.`,
  );
}

async function checkGuard(open: Service): Promise<string> {
  const { status } = await open.send('/v1/planes');
  if (status === 401) return 'a request with no token is refused';
  // Any other refusal is thrown here, in the service's own words.
  await open.planes();
  fail('It answers a request that has no token. Something before it must be adding one.');
}

function disagreement(stored: Heads, served: Heads): string | undefined {
  const shared = [...stored.keys()].filter((plane) => served.has(plane));
  const cure =
    "Check that the Worker's bucket and EDGEPLANE_PREFIX are this store's: `edgeplane deploy --store` sets both.";
  if (shared.length === 0) return `The service shows this token none of the store's planes. ${cure}`;
  const plane = shared.find((each) => stored.get(each) !== served.get(each));
  return (
    plane &&
    `The store has ${plane} at ${short(stored.get(plane))}, and the service at ${short(served.get(plane))}. ${cure}`
  );
}

async function checkAgreement(service: Service, stored: () => Promise<Heads>): Promise<string> {
  const compare = async (): Promise<string | undefined> => disagreement(await stored(), await servedHeads(service));
  // A publish may have just ended.
  const fault = (await compare()) && (await sleep(READ_LIMITS.catalogMs).then(compare));
  return fault ? fail(fault) : "the service answers from the store's commits";
}

/** `stored` reads the store that the service should be serving. */
export async function checkService(
  checks: Checks,
  { url, token, plane: only }: { url: string; token?: string; plane?: string },
  stored?: () => Promise<Heads>,
): Promise<void> {
  const [open, service] = [new Service(url), new Service(url, token)];
  if (!(await checks.run('url', () => checkHealth(open))) || !(await checks.run('guard', () => checkGuard(open))))
    return;
  await checks.run('format', () => checkFormat(open));
  let planes: string[] = [];
  const accepted = await checks.run('token', async () => {
    if (!token) fail("EDGEPLANE_TOKEN is not set. Set it to one of the service's tokens.");
    planes = await service.planes();
    return `it is accepted, and may read ${counted(planes.length, 'plane')}`;
  });
  if (!accepted) return;
  if (stored && (await stored()).size) await checks.run('in step', () => checkAgreement(service, stored));
  const asked = only ? [only] : planes.slice(0, PLANES_ASKED);
  if (asked.length === 0) {
    await checks.run('answer', async () =>
      fail("The service has no plane for this token. Publish one, and check the token's scope."),
    );
  }
  const answering: string[] = [];
  for (const plane of asked) {
    const ask = async (): Promise<string> => (await service.ask(status, plane, {}, 'text')).body.split('\n')[0] ?? '';
    if (await checks.run('answer', ask)) answering.push(plane);
  }
  const [plane] = answering;
  if (plane === undefined) return;
  const mcp = `${service.base}/mcp/${encodeURIComponent(plane)}`;
  await checks.run('mcp', () => service.callTool(plane, 'status', {}).then(() => `${mcp} answers a call of a tool`));
}
