import { link } from '../support.ts';

const service = (image) => `services:\n  api: {image: "${image}"}\n`;
const withDotenv = (dotenv, others = {}) => ({
  'compose.yaml': service('r/api:${TAG:-v0}'),
  '.env': dotenv,
  ...others,
});

const overrides = [
  ['compose.yaml', ['docker-compose.override.yml']],
  ['docker-compose.yml', ['compose.override.yaml']],
  ['compose.yaml', ['compose.override.yml', 'compose.override.yaml']],
  ['docker-compose.yaml', ['compose.override.yaml', 'docker-compose.override.yaml']],
].map(([base, names]) => ({
  name: `${base} with ${names}`,
  files: {
    [String(base)]: service('r/api:v0'),
    ...Object.fromEntries([names].flat().map((name, i) => [name, service(`r/api:v${i + 1}`)])),
  },
  images: ['r/api:v1'],
}));

const refused = Object.entries({
  'a space for its equals sign': 'TAG v1\n',
  'a quote left open before the tag': 'NOTE="oops\nTAG=v1',
  'a merge conflict': '<<<<<<< HEAD\nTAG=v1\n=======\nTAG=v2\n>>>>>>> other',
  'a link to itself': link('.env'),
}).map(([what, dotenv]) => ({ name: `a .env with ${what}`, files: withDotenv(dotenv), images: null }));

export default [
  ...overrides,
  ...refused,
  {
    name: 'a name that only looks like an override',
    files: { 'compose.yaml': service('r/api:v0'), 'docker-compose-override.yml': service('r/api:v1') },
    environment: 'default',
    images: ['r/api:v0'],
  },
  {
    name: 'a .env as people write it',
    files: withDotenv(
      '# tags\r\n\r\nINHERITED\r\nKEY="a\r\nTAG=no" # two lines\r\nEMPTY=\r\nA: v\r\n export TAG = ${A}1 # now\r\nB=\'x\'\r\n',
    ),
    images: ['r/api:v1'],
  },
  {
    name: 'a .env behind two links',
    files: withDotenv(link('now/vars'), { now: link('envs/prod'), 'envs/prod/vars': 'TAG=v1' }),
    images: ['r/api:v1'],
  },
  {
    name: 'COMPOSE_FILE names a file that is not there',
    files: withDotenv('COMPOSE_FILE=compose.yaml:gone.yaml'),
    images: null,
  },
  {
    name: 'an included project with a broken second file',
    files: {
      'compose.yaml': 'include: [{path: [a/base.yaml, a/more.yaml]}]',
      'a/base.yaml': service('r/api:v0'),
      'a/more.yaml': 'services: {',
    },
    images: null,
  },
  {
    name: 'COMPOSE_PATH_SEPARATOR',
    files: withDotenv('COMPOSE_PATH_SEPARATOR=,\nCOMPOSE_FILE=compose.yaml,more.yaml', {
      'more.yaml': service('r/api:v2'),
    }),
    images: ['r/api:v2'],
  },
  {
    name: "the project's name is a variable",
    files: { 'compose.yaml': `name: shop\n${service('${COMPOSE_PROJECT_NAME}/api:v1')}` },
    images: ['shop/api:v1'],
  },
];
