import { lambda, link } from '../support.ts';

const main = `variable "tag" { default = "v0" }\n${lambda('f', '"r/f:${var.tag}"')}`;

const refused = Object.entries({
  'variables with a quote left open': { 'terraform.tfvars': 'tag = "v1' },
  'variables written as a block': { 'terraform.tfvars': 'variable "tag" { default = "v1" }' },
  'a variable that is set twice': { 'a.auto.tfvars': 'tag = "v1"\ntag = "v2"' },
  'variables in JSON that are a list': { 'terraform.tfvars.json': '[1]' },
  'variables behind a link to nothing': { 'a.auto.tfvars': link('gone') },
  'a broken override': { 'override.tf': 'resource "aws_lambda_function" "f" {' },
}).map(([name, files]) => ({ name, files: { 'main.tf': main, ...files }, images: null }));

export default [
  ...refused,
  {
    name: 'overrides merge in the order of their names',
    files: {
      'main.tf': main,
      'a_override.tf': lambda('f', '"r/f:a"'),
      'override.tf': lambda('f', '"r/f:${var.tag}-o"'),
    },
    images: ['r/f:v0-o'],
  },
  {
    name: "an override of a variable, a local, a count and a module's input",
    files: {
      'main.tf': `variable "tag" { default = "v0" }
locals {
  name = "r/old"
  end  = "x"
}
module "m" {
  source = "./m"
  image  = "r/m:v0"
}
${lambda('f', '"${local.name}:${var.tag}${local.end}"')}${lambda('off', '"r/off:1"')}`,
      'm/main.tf': `variable "image" {}\n${lambda('g', 'var.image')}`,
      'a_override.tf': `variable "tag" { default = "v1" }
locals { name = "r/new" }
module "m" { image = "r/m:v2" }
resource "aws_lambda_function" "off" { count = 0 }`,
    },
    images: ['r/m:v2', 'r/new:v1x'],
  },
  {
    name: 'a file that only looks like an override',
    files: { 'main.tf': main, 'no-override.tf': lambda('g', '"r/g:1"') },
    images: ['r/f:v0', 'r/g:1'],
  },
  {
    name: 'a .tofu file hides its twin',
    files: { 'main.tf': main, 'main.tofu': lambda('f', '"r/f:v1"') },
    images: ['r/f:v1'],
  },
  {
    name: 'the order of files of variables',
    files: {
      'main.tf': main,
      'terraform.tfvars': 'tag = "v1"',
      'a.auto.tfvars': 'tag = "v2"',
      'b.auto.tfvars.json': '{"tag": "v3"}',
    },
    images: ['r/f:v3'],
  },
  {
    name: 'an environment made of links',
    cwd: 'envs/prod',
    files: {
      'shared/main.tf': main,
      'envs/prod/main.tf': link('../../shared/main.tf'),
      'envs/prod/terraform.tfvars': link('../prod.txt'),
      'envs/prod.txt': 'tag = "v1"',
    },
    images: ['r/f:v1'],
  },
  ...[
    ['1.10', '1.1'],
    ['2.0', '2'],
    ['0100', '100'],
  ].map(([written, printed]) => ({
    name: `the unquoted tag ${written}`,
    files: { 'main.tf': main, 'terraform.tfvars': `tag = ${written}` },
    images: [`r/f:${printed}`],
  })),
  {
    name: 'a null for a variable that is not nullable',
    files: {
      'main.tf': 'module "m" {\n  source = "./m"\n  on = null\n}',
      'm/main.tf': `variable "on" {\n  default = true\n  nullable = false\n}\n${lambda('f', '"r/f:v1"', '  count = var.on ? 1 : 0\n')}`,
    },
    images: ['r/f:v1'],
  },
];
