import { generatorInputs } from './secrets/generators.ts';
import { redactKubernetes } from './secrets/kubernetes.ts';
import { isKeyFile, redactPrivateKeys } from './secrets/private-keys.ts';
import type { Settings } from './settings.ts';
import { matcher } from './source/patterns.ts';

const EXAMPLE = /(^|[._-])(examples?|samples?|templates?|tmpl|tpl|dist)($|[._-])/;

/** By a file's name in lower case. */
const WITHHELD: [reason: string, fits: (name: string) => boolean][] = [
  ['an environment file', (name) => /^\.env|\.env$/.test(name) && !EXAMPLE.test(name)],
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

  /** Takes note of the files that a kustomization makes Secrets from. Call it before any of them is decoded. */
  learn(kustomization: string, text: string): void {
    for (const input of generatorInputs(kustomization, text)) this.generatorInputs.add(input);
  }

  /** Why none of this file may be stored, if so. Without `text`, only its path is judged. */
  withheld(path: string, text = ''): string | undefined {
    if (this.listed(path)) return 'listed in edgeplane.toml';
    if (this.allowed(path)) return undefined;
    if (this.generatorInputs.has(path)) return 'the input of a Kustomize secretGenerator';
    if (isKeyFile(path, text)) return 'a private key';
    const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
    return WITHHELD.find(([, fits]) => fits(name))?.[0];
  }

  /** The same lines, with secret values replaced. */
  redact(path: string, text: string): string {
    return this.allowed(path) ? text : redactKubernetes(path, redactPrivateKeys(text));
  }
}
