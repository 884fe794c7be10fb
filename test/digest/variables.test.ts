import { expect, test } from 'vitest';
import { readServices } from '../../src/snapshot/code/wire.ts';
import { historyIn } from '../history/support.ts';
import { digestFiles } from '../support/digest.ts';
import { everythingStored, madeUp, url } from '../support/secrets.ts';

test("no value of a withheld file or a Secret reaches a workload's hosts or variables", async () => {
  const pod = (container) => `apiVersion: v1
kind: Pod
metadata: { name: pod }
spec: { containers: [{ name: pod, image: "pod:1", ${container} }] }`;
  const report = await digestFiles({
    '.env': 'IMAGE=acme/web\nA=hidden-a\nPASSED_URL=http://hidden-b\nNAME=hidden-c',
    'web.env': 'FILED_URL=http://hidden-d',
    'compose.yaml': `services:
  web:
    image: \${IMAGE}:1
    hostname: \${NAME}
    env_file: web.env
    command: --url=\${A}
    environment:
      A_URL: http://\${A}/v1
      PASSED_URL:
      OPEN_URL: ${url('amqp', 'me', 'hidden-e', 'bus/orders?x=1')}
      HOOK_URL: https://hooks.example.com/${madeUp(24)}
      API_KEY: plain
      DB_USER: admin`,
    'k8s/kustomization.yaml':
      'resources: [pod.yaml, secret.yaml]\nconfigMapGenerator: [{ name: map, envs: [map.env] }]',
    'k8s/map.env': 'MAPPED_URL=http://hidden-f',
    'k8s/secret.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: { name: s }\nstringData: { S_URL: "http://hidden-g" }',
    'k8s/pod.yaml': pod(`envFrom: [{ configMapRef: { name: map } }, { secretRef: { name: s } }], env: [
      { name: B_URL, valueFrom: { secretKeyRef: { name: s, key: S_URL } } }, { name: C_URL, value: "$(S_URL)/c" }]`),
    'tf/terraform.tfvars': 'url = "http://hidden-h"',
    'tf/main.tf': `variable "url" {}
resource "aws_ecs_task_definition" "task" {
  family = "task"
  container_definitions = jsonencode([{ name = "task", image = "task:1", environment = [
    { name = "T_URL", value = var.url }, { name = "U_URL", value = "http://u" }] }])
}`,
  });
  expect((await everythingStored(report)).match(/hidden-\w/g)).toBeNull();
  const { workloads } = await readServices((await historyIn(report)).snapshot);
  expect(workloads.map(({ image, hosts, variables }) => ({ image, hosts, variables }))).toEqual([
    {
      image: 'acme/web',
      hosts: ['web'],
      variables: {
        A_URL: 'http://{}/v1',
        OPEN_URL: 'amqp://bus/orders',
        HOOK_URL: 'https://hooks.example.com/{}',
        url: '{}',
      },
    },
    { image: 'pod', hosts: [], variables: { S_URL: '{}', B_URL: '{}', C_URL: '{}/c' } },
    { image: 'task', hosts: [], variables: { T_URL: '{}', U_URL: 'http://u' } },
  ]);
});
