// A company's worth of repositories: 29 services that serve and call one another, and the manifests that run them.
import type { Step } from '../../scripts/demo/repository.ts';
import { digestTogether } from '../../scripts/demo/shop.ts';

const SERVICES =
  `accounts analytics audit auth billing carts catalogue checkout content coupons delivery exports fraud gateway
  inventory invoices ledger loyalty media messaging notifications orders payments pricing recommendations returns reviews
  search warehouse`.split(/\s+/);
const ROLES = ['api', 'worker', 'scheduler', 'admin', 'consumer', 'indexer', 'migrations'];
const RESOURCES = ['items', 'events', 'reports', 'settings', 'batches', 'rules', 'webhooks'];
const ACTIONS = [
  ['get', ''],
  ['post', ''],
  ['get', '/{id}'],
  ['put', '/{id}'],
  ['delete', '/{id}'],
];
const ENVIRONMENTS = ['dev', 'staging', 'production-eu', 'production-us'];
const [WORKLOADS, ROUTES, COMMITS] = [200, 1_000, 8];

const routes = SERVICES.flatMap((service) =>
  RESOURCES.flatMap((resource) =>
    ACTIONS.map(([method, rest], i) => ({
      service,
      method,
      path: `/${service}/v1/${resource}${rest}`,
      name: `${method}_${resource}_${i}`,
    })),
  ),
).slice(0, ROUTES);

function serviceSteps(service: string, index: number): Step[] {
  const served = routes.filter((route) => route.service === service);
  const handlers = served.map(
    ({ method, path, name }) => `@app.${method}("${path}")\ndef ${name}(id: str = ""):\n    return load(id)\n`,
  );
  const asks = (i: number, owner: string): boolean =>
    [1, 7].some((step) => owner === SERVICES[(index + step) % SERVICES.length]) && i % 4 !== 0;
  const calls = routes.flatMap(({ service: owner, method, path, name }, i) =>
    asks(i, owner)
      ? `def ${owner}_${name}(id):\n    return requests.${method}(f"http://${owner}${i % 41 ? path : `/${owner}/v0/${name}`}")\n`
      : [],
  );
  const files = {
    'app.py': [
      'from fastapi import FastAPI\n\napp = FastAPI()\n',
      'def load(id):\n    return {"id": id}\n',
      ...handlers,
    ].join('\n\n'),
    'clients.py': ['import requests\n', ...calls].join('\n\n'),
  };
  return Array.from({ length: COMMITS }, (_, n) => ({
    message: n ? `Add step ${n} to ${service}` : `Start ${service}`,
    hoursAgo: (COMMITS - n) ** 3 + index * 3,
    ...(n ? { append: { 'app.py': `\ndef step_${n}():\n    return load("${n}")\n` } } : { files }),
  }));
}

function manifestSteps(shas: Map<string, string[]>): Step[] {
  const workloads = SERVICES.flatMap((service) => ROLES.map((role) => ({ service, name: `${service}-${role}` }))).slice(
    0,
    WORKLOADS,
  );
  const files = ENVIRONMENTS.map((environment, stage) => {
    const documents = workloads.map(({ service, name }, i) => {
      const behind = i % 3 ? 0 : (stage * ((i % 5) + 1)) % COMMITS;
      const tag =
        i % 23 === 4 ? 'latest' : i % 57 === 9 && stage > 1 ? 'sha-0badc0de' : shas.get(service)?.[behind]?.slice(0, 7);
      const containers = [{ name, image: `registry.example.com/${service}:${tag}` }];
      return JSON.stringify({
        apiVersion: 'apps/v1',
        kind: 'Deployment',
        metadata: { name },
        spec: { template: { spec: { containers } } },
      });
    });
    return [
      [`overlays/${environment}/all.yaml`, documents.join('\n---\n')],
      [`overlays/${environment}/kustomization.yaml`, 'resources: [all.yaml]\n'],
    ];
  });
  return [{ message: 'Run everything', hoursAgo: 1, files: Object.fromEntries(files.flat()) }];
}

/** 30 planes, 200 workloads in 4 environments, and 1,000 routes. */
export async function makeEstate(folder: string, store: string): Promise<void> {
  await digestTogether(folder, store, [
    ...SERVICES.map((service, i): [string, () => Step[]] => [service, () => serviceSteps(service, i)]),
    ['gitops', manifestSteps],
  ]);
}
