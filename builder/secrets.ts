import { redactKubernetes } from './secrets/kubernetes.ts';
import { redactPrivateKeys } from './secrets/private-keys.ts';
import type { Settings } from './settings.ts';
import { matcher } from './source/patterns.ts';

const EXAMPLE = /(^|[._-])(examples?|samples?|templates?|tmpl|tpl|dist)($|[._-])/;
const PROGRAM = /\.([cm]?[jt]sx?|py|go|rs|java|kt|rb|md)$/;

/** By a file's name in lower case. */
const WITHHELD: [reason: string, fits: (name: string) => boolean][] = [
  ['an environment file', (name) => /^\.env|\.env$/.test(name) && !EXAMPLE.test(name) && !PROGRAM.test(name)],
  ['Terraform variables', (name) => /\.tfvars(\.json)?$/.test(name)],
  ['Terraform state', (name) => /\.tfstate(\.|$)/.test(name)],
  ['a private key', (name) => /^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$|\.(key|p8|p12|pfx|ppk|jks|keystore)$/.test(name)],
  ['credentials', (name) => /^([._]netrc|\.pgpass|\.pypirc|\.git-credentials|\.htpasswd|\.dev\.vars)$/.test(name)],
];

/** Decides what of a file may be stored, in the commit and in its past. */
export class Secrets {
  private readonly listed: (path: string) => boolean;
  private readonly allowed: (path: string) => boolean;
  private readonly generatorInputs = new Set<string>();

  constructor({ withhold, allow }: Settings['secrets']) {
    this.listed = matcher(withhold, { ignoreCase: true });
    this.allowed = matcher(allow);
  }

  /** Why none of this file may be stored, if so. */
  withheld(path: string): string | undefined {
    if (this.listed(path)) return 'listed in edgeplane.toml';
    if (this.allowed(path)) return undefined;
    if (this.generatorInputs.has(path)) return 'the input of a Kustomize secretGenerator';
    const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
    return WITHHELD.find(([, fits]) => fits(name))?.[0];
  }

  /** The same lines, with secret values replaced. */
  redact(path: string, text: string): string {
    return this.allowed(path) ? text : redactKubernetes(path, redactPrivateKeys(text));
  }
}
