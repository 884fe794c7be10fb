import { expect, test } from 'vitest';
import { renderOps } from '../../builder/ops/index.ts';
import { treeOf } from '../../builder/source/tree.ts';
import { check, checkReach, wireOf } from './support.ts';

const SAM = {
  'template.yaml': `Transform: AWS::Serverless-2016-10-31
Parameters:
  Stage: { Type: String, Default: dev }
Globals:
  Function: { CodeUri: orders/ }
Resources:
  Paid: { Type: AWS::SNS::Topic }
  Jobs:
    Type: AWS::SQS::Queue
    Properties: { QueueName: !Sub "jobs-\${Stage}" }
  Link:
    Type: AWS::SNS::Subscription
    Properties: { Protocol: sqs, TopicArn: !Ref Paid, Endpoint: !GetAtt Jobs.Arn }
  Create:
    Type: AWS::Serverless::Function
    Properties:
      Handler: api.orders.create
      Environment:
        Variables: { QUEUE_URL: !Ref Jobs }
      Events:
        A: { Type: Api, Properties: { Path: "/orders/{id}", Method: put } }
        B: { Type: HttpApi, Properties: { Path: "/files/{proxy+}", Method: ANY } }
  Work:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: worker/target/worker.jar
      Handler: shop.Worker
      Events:
        A: { Type: SQS, Properties: { Queue: !GetAtt Jobs.Arn } }
  Mail:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: mail
      ImageUri: example/mail:1.2
      Handler: bootstrap
      Events:
        A: { Type: SNS, Properties: { Topic: { Ref: Paid } } }
`,
  'orders/api/orders.py': 'def create(event, context): pass # @serves PUT /orders/{}, * /files/{}',
  'worker/src/main/java/shop/Worker.java': `package shop;
    public class Worker {
      public void handleRequest(Object event) {} // @serves SQS jobs-dev, SNS Paid
    }`,
  'mail/main.go': `package main
import "github.com/aws/aws-lambda-go/lambda"
func send() {} // @serves SNS Paid
func main() { lambda.Start(send) }`,
};

test("a SAM template's events are served by their handlers", () => check(SAM));

test('functions are rows of deployed, and run their folder with their variables', async () => {
  const { graph } = await renderOps({ tree: treeOf(SAM), names: ['app'] });
  expect(graph.containers.map(({ workload, image, unrendered }) => [workload, image, unrendered !== null])).toEqual([
    ['Create', '', true],
    ['Mail', 'example/mail:1.2', false],
    ['Work', '', true],
  ]);
  const { services, workloads } = await wireOf(SAM);
  expect(services.map(({ folder }) => folder)).toEqual(['mail', 'orders', 'worker']);
  expect(workloads[0]).toMatchObject({ folder: 'orders', variables: { QUEUE_URL: 'jobs-dev' } });
});

test('serverless.yml, with its variables and included files', () =>
  check({
    'shop/serverless.yml': `service: shop
provider: { name: aws, stage: "\${opt:stage, 'dev'}" }
custom: { topic: "\${self:service}-\${sls:stage}-paid", loop: "\${self:custom.loop}" }
functions:
  - \${file(functions.yml)}
  - list:
      handler: dist/users.list
      events:
        - httpApi: GET /users
        - sns: \${self:custom.topic}
        - sqs: \${self:custom.loop}
        - schedule: rate(1 hour)
`,
    'shop/functions.yml': `create:
  handler: src/users.create
  events:
    - http: { path: "users/{id}", method: post }
    - sqs: arn:aws:sqs:\${aws:region}:1:signups
`,
    'shop/src/users.ts': `import middy from '@middy/core';
      const add = async () => {}; // @serves POST /users/{}, SQS signups
      export const create = middy(add);
      export async function list() {} // @serves GET /users, SNS shop-dev-paid, ?`,
  }));

test('a variable picks among functions of one path by the folder above them', async () => {
  const stack = (name) => ({
    [`${name}/template.yaml`]: `Transform: AWS::Serverless-2016-10-31
Resources:
  Check:
    Type: AWS::Serverless::Function
    Properties: { CodeUri: src/check, Handler: main.run, Events: { A: { Type: Api, Properties: { Path: /check, Method: post } } } }`,
    [`${name}/src/check/main.py`]: `def run(event, context): pass # @handler ${name}`,
  });
  const order = 'import os, requests\nrequests.post(os.environ["PAYMENT_API_URL"] + "/check") # @reaches payment';
  await checkReach({ app: { ...stack('payment'), ...stack('products'), 'orders/main.py': order } });
});
