// Credential files that show themselves by their content, whatever they are called.
import { isExample, SECRETS_STEM, TRANSLATION } from './names.ts';
import { isLiteral, type Span, valueSpans } from './spans.ts';

/** The value of one of these keys, in YAML, JSON or INI. The quotes of JSON within a string are escaped. */
const valuesOf = (keys: string): RegExp =>
  new RegExp(
    `\\b(?:${keys})\\\\?["']?[ \\t]*[:=][ \\t]*(?:[|>][-+]?\\s+|\\r?\\n[ \\t]+(?=[^\\s:]+\\r?$))?\\\\?["']?([^\\s"'\\\\,]*[^\\s"'\\\\,}]\\}?)`,
    'dgim',
  );

interface Shape {
  what: string;
  /** A word that such a file has, and few others do. */
  word: string;
  also?: RegExp;
  values: RegExp;
}

const SHAPES: Shape[] = [
  {
    what: 'a kubeconfig',
    word: 'users\\\\?["\']?:',
    also: /kind\\?["']?: *\\?["']?Config\b|current-context|client-key-data|\bclusters["']?:[\s\S]{1,200}?\bcluster["']?:/,
    values: valuesOf('token|password|client-key-data|client-secret'),
  },
  {
    what: 'registry credentials',
    word: 'auths\\\\?["\']?\\s?:',
    // A key such as `multifactor_auths` counts only with a registry's own field close behind it.
    also: /(?<!_)auths\\?["']?\s?:|_auths[\s\S]{1,200}?\b(?:auth|identitytoken)\\?["']?\s?:/,
    values: valuesOf('auth|password|identitytoken'),
  },
  {
    what: 'registry credentials',
    word: ':_(?:auth|password)|npmAuth',
    values: valuesOf('_authToken|_auth|_password|npmAuthToken|npmAuthIdent'),
  },
  {
    what: 'cloud credentials',
    word: 'aws_secret_access_key|AWS_SECRET_ACCESS_KEY',
    also: /^[ \t]*\[[\w .@-]+\][ \t]*$/m,
    values: valuesOf('aws_secret_access_key|aws_session_token'),
  },
  {
    what: 'cloud credentials',
    word: '"(?:service_account|authorized_user|token_uri)"',
    also: /"(?:client_id|client_email|private_key_id|project_id)"/,
    values: valuesOf('private_key|client_secret|refresh_token'),
  },
  {
    what: 'cloud credentials',
    word: '"(?:subscriptionId|appId)"',
    also: /"tenant(?:Id)?"/,
    values: valuesOf('clientSecret|password'),
  },
  { what: 'a private key', word: '"kty"', values: /"(?:d|p|q|dp|dq|qi|k)":\s*"([\w-]{20,})"/dg },
  { what: 'Terraform state', word: '"lineage"', also: /"terraform_version"/, values: valuesOf('lineage') },
];

const ANY_WORD = new RegExp(SHAPES.map(({ word }) => word).join('|'));

/** The kind of credentials that a text holds, and where their values are. A template, with no value of its own, holds none. */
export function findCredentials(text: string): { what: string; spans: Span[] } | undefined {
  if (!ANY_WORD.test(text)) return undefined;
  const found = SHAPES.filter(({ word, also }) => new RegExp(word).test(text) && (also?.test(text) ?? true))
    .map(({ what, values }) => ({
      what,
      spans: valueSpans(text, values, (value) => /^[\w+/~.-]/.test(value) && isLiteral(value)),
    }))
    .filter(({ spans }) => spans.length);
  return found[0] && { what: found[0].what, spans: found.flatMap(({ spans }) => spans) };
}

/** Tools' own settings, which are harmless until someone logs in. */
const TOOL_FILE =
  /(^|\/)(\.?npmrc([._-][\w.-]+)?|\.yarnrc(\.yml)?|\.?bunfig\.toml|\.terraformrc|terraform\.rc|rclone\.conf|\.my\.cnf|\.databrickscfg|\.sentryclirc|auth\.(json|toml)|\.docker\/config\.json|gh\/hosts\.yml|\.bundle\/config|nuget\.config)$/;
const LOGIN =
  /(?:auth|authident|token|password|pass|secret|secret_access_key|^bundle_\w+__(?:com|org|io|net))["']?(?:[ \t]*[:=][ \t]*| value=| (?="))["']?([^\s"'{[][^\s"']*)|"(?:[\w-]+\.)+\w+": *"([^"]+)/dgim;
const NAMED_SECRETS = new RegExp(`${SECRETS_STEM}\\.(json|ya?ml|xml|txt)$`);
/** Manifests, workflows, playbooks, layouts and schemas that are named after secrets. A Secret's values are replaced instead. */
const ABOUT_SECRETS =
  /\b(kind|apiVersion|jobs|openapi|schema|tasks|Resources)["']?\s*:|^- name:|\$ref\b|xmlns:android|<(?:beans|mapper)\b/m;
/** A name such as `env.list`, `docker-env`, `env/prod` or `secrets.sh`, which other kinds of file have too. */
const MAYBE_ENVIRONMENT =
  /(^|[/._-])(dot)?env(s|ironment|vars)?([._-][\w-]+)?(\.txt)?$(?<!\.(sh|mk|properties))|(^|\/)envs?\/[\w-]+$|(^|[/._-])(secrets?|credentials)\.sh$/;
const ASSIGNMENT = /^(export +)?[A-Z_][A-Z\d_]*=/;

function isAssignments(text: string): boolean {
  const lines = text.split('\n').flatMap((line) => (/^\s*(#|$)/.test(line) ? [] : [line.trim()]));
  return lines.length > 0 && lines.every((line) => ASSIGNMENT.test(line));
}

/** Whether a file of this name is withheld for content that would be stored under another. `path` is in lower case. */
export const isSuspectName = (path: string): boolean =>
  [TOOL_FILE, NAMED_SECRETS, MAYBE_ENVIRONMENT].some((pattern) => pattern.test(path));

/** Whether a file's name and content together show it to hold credentials. `path` is in lower case. */
export function isCredentialFile(path: string, text: string): boolean {
  if (TOOL_FILE.test(path) && !TRANSLATION.test(path)) {
    return valueSpans(text, LOGIN, (value) => isLiteral(value) && !/^(true|false)$/.test(value)).length > 0;
  }
  if (isExample(path)) return false;
  if (MAYBE_ENVIRONMENT.test(path) && isAssignments(text)) return true;
  return NAMED_SECRETS.test(path) && !TRANSLATION.test(path) && !ABOUT_SECRETS.test(text);
}
