// Controllers that change an image in the cluster and write nothing back, so that the commit's image need not be the
// one that runs.
import { repositoryOf } from '../../../../src/format/ops/image.ts';
import { withoutHoles } from '../../values/unknown.ts';
import { get, isTrue, listAt, type Mapping, textAt, textsAt } from '../../values/value.ts';

/** Argo CD Image Updater keeps its choice in the cluster's Application, unless it is told to commit it. */
export function whyUpdated(application: Mapping, image: string): string | undefined {
  const setting = (name: string): string =>
    textAt(application, 'metadata', 'annotations', `argocd-image-updater.argoproj.io/${name}`)?.trim() ?? '';
  if (!setting('image-list') || setting('write-back-method').startsWith('git')) return undefined;
  // Each entry is [alias=]name[:constraint], and a constraint such as >=1.2 may hold an equals sign too.
  const names = setting('image-list')
    .split(',')
    .map((entry) => repositoryOf(entry.trim().replace(/^[\w.-]+=/, '')));
  return names.includes(repositoryOf(withoutHoles(image)))
    ? 'Argo CD Image Updater changes it in the cluster, and commits nothing'
    : undefined;
}

/** Why a controller replaces a container's image, as OpenShift does from an image stream and Keel from a registry. */
export function whyRewritten(workload: Mapping, container: string): string | undefined {
  const isTriggered = listAt(workload, 'spec', 'triggers')
    .map((trigger) => get(trigger, 'imageChangeParams'))
    .some((one) => isTrue(get(one, 'automatic')) && textsAt(one, 'containerNames').includes(container));
  if (isTriggered) return 'an ImageChange trigger sets it from an image stream';
  const policy = ['annotations', 'labels'].map((key) => textAt(workload, 'metadata', key, 'keel.sh/policy'));
  return policy.some((one) => one && one !== 'never') ? 'Keel changes it in the cluster' : undefined;
}
