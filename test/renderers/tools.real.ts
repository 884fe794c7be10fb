import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { compareRoots, composeContainers, kubernetesContainers, Refusal, runTool } from '../../bench/renderers.ts';
import deployed from '../cases/deployed.json';
import faults from '../cases/faults.json';
import { EXAMPLES } from '../ops/examples/index.ts';
import { render } from '../ops/support.ts';
import { scratch, writeFiles } from '../support/repository.ts';

/** A provider would have to be downloaded, so OpenTofu plans its built-in resource in the place of each function. */
const withoutProviders = (text) =>
  text.replaceAll('"aws_lambda_function"', '"terraform_data"').replaceAll('image_uri', 'input');

function checkout(files) {
  const dir = join(scratch(), 'app');
  for (const [path, content] of Object.entries<string | { target: string }>(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    if (typeof content === 'string') writeFiles(dir, { [path]: withoutProviders(content) });
    else symlinkSync(content.target, join(dir, path));
  }
  return dir;
}

const TOOLS = {
  compose: (cwd, { args }) => composeContainers(cwd, args),
  helm: (cwd, { args }) => kubernetesContainers(runTool(cwd, ['helm', 'template', 'c', './c', ...args])),
  kustomize(cwd, { edits }) {
    for (const edit of edits) runTool(cwd, ['kustomize', 'edit', ...edit]);
    return kubernetesContainers(runTool(cwd, ['kustomize', 'build']));
  },
  terraform(cwd) {
    runTool(cwd, ['tofu', 'get']);
    runTool(cwd, ['tofu', 'plan', '-input=false', '-out=plan']);
    const { resource_changes: changes } = JSON.parse(runTool(cwd, ['tofu', 'show', '-json', 'plan']));
    return changes.map(({ change }) => ({ image: change.after.input }));
  },
};

test.each(EXAMPLES)('$tool: $name', (example) => {
  const deploy = () => TOOLS[example.tool](join(checkout(example.files), example.cwd), example);
  if (example.images)
    expect(
      deploy()
        .map(({ image }) => image)
        .sort(),
    ).toEqual(example.images);
  else expect(deploy).toThrow(Refusal);
});

test('the Kustomize, Helm and Compose roots of the case files', async () => {
  const roots = [];
  for (const { id, repos } of [...deployed, ...faults].filter((each) => 'images' in each)) {
    for (const commits of Object.values(repos ?? {})) {
      const written = [commits].flat().flatMap((commit) => Object.entries<string>(commit.files ?? commit));
      const files = Object.fromEntries(
        written.map(([path, text]) => [path, text.replace(/@@[\w-]+:(\d+):\d+@@/g, 'abcdef$1')]),
      );
      const { graph } = await render(files);
      roots.push(...compareRoots(checkout(files), graph.containers).map((root) => ({ id, ...root })));
    }
  }
  expect(roots.filter(({ differences }) => differences.length > 0)).toEqual([]);
  expect(roots.length).toBeGreaterThanOrEqual(26);
});
