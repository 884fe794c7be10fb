import { expect, test } from 'vitest';
import { chart, deployment, lambda, render } from './support.ts';

test('local modules, for_each, dynamic blocks and one environment for each file of variables', async () => {
  const { rows } = await render({
    'main.tf': `variable "tags" { type = map(object({ tag = optional(string, "0") })) }
module "run" {
  source   = "./modules/run"
  for_each = { for name, one in var.tags : name => one.tag if name != "off" }
  name     = each.key
  images   = [format("r/%s:%s", each.key, each.value)]
}`,
    'modules/run/main.tf': `variable "name" {}
variable "images" {}
resource "google_cloud_run_v2_service" "this" {
  name = var.name
  template {
    dynamic "containers" {
      for_each = var.images
      content { image = containers.value }
    }
  }
}`,
    'env/prod.tfvars': 'tags = {\n  api = { tag = "1.10" }\n  off = {}\n}',
    'env/qa.tfvars.json': '{"tags": {"web": {}}}',
  });
  expect(rows).toEqual(['prod api r/api:1.10 env/prod.tfvars:2', 'qa web r/web:0 main.tf:1']);
});

test('templatefile with directives, and a Helm release', async () => {
  const { rows } = await render({
    ...chart('c', { 'templates/d.yaml': deployment('web', 'r/web:{{ .Values.tag }}') }),
    'infra/task.tpl':
      '[%{ for i, n in names }%{ if i > 0 },%{ endif }\n{"name": "${n}", "image": "r/${n}:${tag}"}%{ endfor }]',
    'infra/main.tf': `locals { tag = 2 > 1 && !false ? "7" : "8" }
resource "aws_ecs_task_definition" "task" {
  container_definitions = templatefile("\${path.module}/task.tpl", { names = ["a", "b"], tag = local.tag })
}
resource "helm_release" "web" {
  name   = "web"
  chart  = "../c"
  values = [yamlencode({ tag = local.tag })]
}`,
  });
  expect(rows.filter((row) => !row.includes(' ? '))).toEqual([
    'default task r/a:7 infra/main.tf:1',
    'default task r/b:7 infra/main.tf:1',
    'default web r/web:7 infra/main.tf:1',
  ]);
});

test('what Terraform does not decide stays unrendered', async () => {
  const { rows, edges, problems } = await render({
    'main.tf': [
      'locals {\n  a = local.b\n  b = local.a\n}\nvariable "hidden" {\n  sensitive = true\n  default = "walnut"\n}\n',
      'resource "aws_ecr_repository" "r" {}\nmodule "self" { source = "./" }\n',
      lambda('a', '"${aws_ecr_repository.r.repository_url}:1"'),
      lambda('b', '"r/b:1"', '  lifecycle { ignore_changes = [image_uri] }\n'),
      lambda('c', 'local.a'),
      lambda('d', '"r/d:${var.hidden}"'),
      lambda('e', 'file("../outside")'),
      lambda('f', '"r/f:1"', '  count = 0\n'),
      lambda('g', '"r/g:1"', '  lifecycle { ignore_changes = [tags, image_config] }\n'),
      'resource "aws_ecs_task_definition" "h" { container_definitions = jsonencode([{ image = "r/h:1" }]) }\n',
      'resource "aws_ecs_service" "h" {\n  task_definition = aws_ecs_task_definition.h.arn\n  lifecycle { ignore_changes = [task_definition] }\n}\n',
    ].join(''),
    'broken.tf': 'resource "a" "b" {',
  });
  const elsewhere = 'ignore_changes covers it, so something other than Terraform deploys it';
  expect(rows).toEqual([
    'default a ${aws_ecr_repository.r.repository_url}:1 ? aws_ecr_repository.r.repository_url is known only when Terraform runs',
    `default b r/b:1 ? ${elsewhere}`,
    'default c ${local.a} ? local.a depends on itself',
    'default d r/d:${var.hidden} ? var.hidden is sensitive',
    'default e ${file(…)} ? it reads a file that is withheld or not in the commit',
    'default g r/g:1 main.tf:32',
    `default h r/h:1 ? ${elsewhere}`,
  ]);
  expect(edges).toContain('default/aws_lambda_function/a DEPENDS_ON default/aws_ecr_repository/r');
  expect(problems).toEqual(['broken.tf: syntax error at line 1', 'main.tf: the module self leads back to its caller']);
});

test('a task definition that a workflow rewrites is unrendered', async () => {
  const task = (name) => JSON.stringify({ family: name, containerDefinitions: [{ name, image: `r/${name}:1` }] });
  const workflow = 'uses: aws-actions/amazon-ecs-render-task-definition@v1\nwith: {task-definition: b.json}';
  const { rows } = await render({ 'a.json': task('a'), 'b.json': task('b'), '.github/workflows/cd.yml': workflow });
  expect(rows).toEqual(['default a r/a:1 a.json:1', 'default b r/b:1 ? .github/workflows/cd.yml may replace it']);
});

test("an override's nested blocks replace all of their kind", async () => {
  const service = (...images) =>
    `resource "google_cloud_run_v2_service" "s" {\n  template {\n${images.map((image) => `    containers { image = "${image}" }\n`).join('')}  }\n}`;
  const { rows } = await render({ 'main.tf': service('r/a:1', 'r/b:1'), 'override.tf': service('r/a:2') });
  expect(rows).toEqual(['default s r/a:2 override.tf:3']);
});

test('modules from elsewhere give the images in their inputs', async () => {
  const module = (name, source, inputs = '') => `module "${name}" {\n  source = "${source}"\n  ${inputs}\n}\n`;
  const { rows } = await render({
    'main.tf': [
      module('a', 'git::https://example.com/service.git', 'app = { image = "r/a:1" }'),
      module('b', 'acme/service/aws', 'image_name = "r/b"\n  image_tag = "2"'),
      module('c', 'acme/task/aws', 'container_definitions = jsonencode([{ image = "r/c" }])'),
      module('d', 'acme/cloud-run/google'),
      module(
        'e',
        'acme/task/aws',
        'for_each = { e = { image = "r/e:1" }, f = { image = "r/f:1" } }\n  container_image = each.value.image\n  name = each.key',
      ),
      module('network', 'terraform-aws-modules/vpc/aws'),
      module('vm', 'acme/vm/google', 'image = "ubuntu-os-cloud/ubuntu-2404"'),
    ].join(''),
  });
  expect(rows).toEqual(
    [
      ['a', 'r/a:1'],
      ['b', 'r/b:2'],
      ['c', 'r/c'],
      ['d', ''],
      ['e', 'r/e:1'],
      ['f', 'r/f:1'],
    ].map(([name, image]) => `default ${name} ${image} ? the module ${name} is not in the commit`),
  );
});

test("Terragrunt's inputs outrank a module's defaults", async () => {
  const unit = (source, rest) => `terraform { source = "${source}" }\n${rest}`;
  const { rows } = await render({
    'modules/f/main.tf': `variable "tag" { default = "v0" }\n${lambda('f', '"r/f:${var.tag}"')}`,
    'live/terragrunt.hcl': 'inputs = { tag = "v9" }',
    'live/dev/terragrunt.hcl': unit('../../modules//f', ''),
    'live/prod/terragrunt.hcl': unit('${get_repo_root()}/modules/f', 'locals { t = "v2" }\ninputs = { tag = local.t }'),
    'live/qa/terragrunt.hcl': unit('../../modules/f', 'include { path = find_in_parent_folders() }'),
    'live/staging/api/terragrunt.hcl': unit('git::https://example.com/m.git//api', 'inputs = { image = "r/api:3" }'),
    'live/uat/terragrunt.hcl': unit('../../modules/f', 'inputs = { tag = "v4"'),
  });
  expect(rows).toEqual([
    'dev f r/f:v0 modules/f/main.tf:1',
    'prod f r/f:v2 live/prod/terragrunt.hcl:2',
    'qa f r/f:${var.tag} ? live/terragrunt.hcl may set tag',
    'staging api r/api:3 ? the module api is not in the commit',
    'uat f r/f:${var.tag} ? live/uat/terragrunt.hcl could not be read',
  ]);
});

test("an ECS container's keys in any letter case, and App Service's registry", async () => {
  const { rows } = await render({
    'main.tf': `resource "aws_ecs_task_definition" "a" {
  container_definitions = jsonencode([{ Name = "a", Image = "r/a:1" }])
}
resource "azurerm_linux_web_app" "b" {
  site_config {
    application_stack {
      docker_image_name   = "b:2"
      docker_registry_url = "https://r.example.com"
    }
  }
}`,
  });
  expect(rows).toEqual(['default a r/a:1 main.tf:2', 'default b r.example.com/b:2 main.tf:7']);
});

test('leaving out the nulls of a map loses no image to an unknown value beside it', async () => {
  const { rows } = await render({
    'main.tf': `locals {
  all = { image = "r/f:v1", user = null, role = aws_iam_role.r.arn, log = { region = data.aws_region.r.name } }
  set = { for k, v in local.all : k => v if v != null }
  some = { for k, v in local.all : k => v if data.external.e.on }
}
${lambda('f', 'local.set.image')}${lambda('g', 'local.set.role')}${lambda('h', 'local.some.image')}`,
  });
  expect(rows).toEqual([
    'default f r/f:v1 main.tf:2',
    'default g ${aws_iam_role.r.arn} ? aws_iam_role.r.arn is known only when Terraform runs',
    'default h ${local.some.image} ? data.external.e.on is known only when Terraform runs',
  ]);
});
