import { digestDir } from './digest.ts';
import { repository } from './repository.ts';

/** Markup, quotes, a backslash and a leading `=`, for every place where a repository's own words are shown. */
export const HOSTILE = {
  plane: `=<b>"o'dd"</b> #?&%`,
  workload: '=HYPERLINK("x")<img src=x onerror=alert(1)>,\\n"}\nedgeplane_up 1',
  container: '@SUM(1);+1',
  namespace: '__proto__',
  environment: `-2+3<i>"'`,
  subject: '=1+1 </span><script>alert("subject")</script>',
  file: `src/<u>"a'.ts`,
  line: '  return "</pre><script>alert(\'source\')</script>";',
  doc: '<img src=x onerror=alert("doc")>',
  route: '/"><img src=x onerror=alert`1`',
};

/** Digests a repository whose one workload is a commit behind. Gives both commits. */
export async function digestHostile(store) {
  const { plane, workload, container, namespace, environment, subject, file, line, doc, route } = HOSTILE;
  const source = (body) => `import express from 'express';
/** ${doc} */
export function render() {
${body}
}
export function show() { return render(); }
express().get('${route}', show);
`;
  const repo = repository();
  const running = repo.commit({ [file]: source('  return "";') });
  const containers = [{ name: container, image: `example.com/odd:${running.slice(0, 12)}` }];
  const manifest = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: workload, namespace },
    spec: { template: { spec: { containers } } },
  };
  const head = repo.commit(
    {
      [file]: source(line),
      [`overlays/${environment}/all.yaml`]: JSON.stringify(manifest),
      [`overlays/${environment}/kustomization.yaml`]: 'resources: [all.yaml]\n',
      '<s>.pem': '-----BEGIN PRIVATE KEY-----\nnot a key\n-----END PRIVATE KEY-----\n',
    },
    `${subject}\n\n<h1>body</h1>`,
  );
  await digestDir(repo.dir, { store, plane, checker: false });
  return { running, head };
}
