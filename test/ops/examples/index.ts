// Small repositories, each with the images that the real tool deploys from it. `npm test` holds our renderers to
// `images`, and `npm run test:renderers` holds the real tools to the same. `images: null` means that the tool refuses
// the input, so every row must be unrendered. The tool runs in `cwd`.
import compose from './compose.ts';
import helm from './helm.ts';
import kustomize from './kustomize.ts';
import terraform from './terraform.ts';

export const EXAMPLES = Object.entries({ compose, helm, kustomize, terraform }).flatMap(([tool, examples]) =>
  examples.map((example) => ({ tool, cwd: '.', args: [], edits: [], environment: undefined, ...example })),
);
