// What a path alone says about a file. Every pattern here is for a path in lower case.

/** Source code is never a credential file, whatever it is called. */
export const PROGRAM =
  /\.([cm]?[jt]sx?|vue|svelte|astro|pyi?|go|rs|java|kts?|scala|groovy|cs|fs|rb|php|swift|dart|exs?|lua|[ch](pp|xx)?|cc|hh|mm?|proto|graphql|tf|s?css|less|html?|svg)$/;
export const PROSE = /\.(mdx?|markdown|rst|adoc)$/;
export const SCRIPT = /\.((ba|z)?sh|ps1|bat|cmd)$|(^|\/)(docker|container|make|jenkins)file[^/]*$/;
export const TRANSLATION = /(^|[/._-])(locales?|i18n|l10n|langs?|languages|translations?|messages|strings)([/._-]|$)/;

const EXAMPLE = /(^|[._-])(examples?|samples?|templates?|tmpl|tpl|dist)($|[._-])/;

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const isExample = (path: string): boolean => EXAMPLE.test(nameOf(path).toLowerCase()) && !/\.local$/i.test(path);

const isData = (path: string): boolean => !PROGRAM.test(path) && !PROSE.test(path) && !isExample(path);

const STAGE = '(?:local|dev|development|test|qa|uat|stage|staging|prod|production|live)';
/** The pattern of a name, up to its extension, such as `secrets`, `app-credentials.eu`, `secrets-prod` or `secrets/prod`. */
export const SECRETS_STEM = `(?:^|[/._-])(?<!(?:external|sealed)-)(?:secrets?|credentials|accesskeys)(?:[/_-]${STAGE})?(?:\\.[\\w-]+){0,2}`;

const ENVIRONMENT =
  /\.env[._-][^/]*$|(^|\/)(\.flaskenv$|env\.(local|dev|development|staging|prod|production)$|\.env(s|\.d)?\/)/;
const CREDENTIALS = [
  /(^|\/)([._]?netrc([._-][^/]+)?|\.pgpass([._-][^/]+)?|pgpass\.conf|\.pypirc|\.git-credentials|\.?htpasswd|\.dev\.vars(\.[^/]+)?|\.dockercfg|\.s3cfg|\.boto)$/,
  /(^|\/)(\.vault[_-](token|pass[^/]*)|\.passwd-s3fs|\.authinfo|\.secrets?|(?<!bin\/)\.?credentials|kubeconfig|talosconfig|rootkey\.csv|accesstokens\.json)$/,
  new RegExp(`${SECRETS_STEM}\\.(toml|ini|cfg|conf|properties|csv)$`),
  /\.(kubeconfig|publishsettings|tfrc\.json)$|(^|\/)(\.secrets\/|\.kube\/config$|\.aws\/(sso|cli)\/cache\/)/,
  // Compose and Swarm keep each secret in a file of its own.
  /(^|\/)secrets\/(?!readme|license|owners|build|\w+file$|cmakelists|requirements)[\w-]+(\.txt)?$/,
];

const WITHHELD: [reason: string, fits: (path: string) => boolean][] = [
  ['an environment file', (path) => /(^|\/)\.env(?!oy|\.d\.ts$)[^/]*$|\.env$/.test(path) && !isExample(path)],
  ['an environment file', (path) => ENVIRONMENT.test(path) && isData(path)],
  ['Terraform variables', (path) => /\.tfvars(\.json)?$/.test(path)],
  ['Terraform variables', (path) => /\.(tfvars|pkrvars)\.[^/]+$/.test(path) && isData(path)],
  ['Terraform state', (path) => /\.tfstate(\.[^/]*)?$/.test(path)],
  [
    'a private key',
    (path) => /(^|\/)id_(rsa|dsa|ecdsa|ed25519)(_sk)?$|\.(key|p8|p12|pfx|ppk|jks|keystore)$/.test(path),
  ],
  ['credentials', (path) => CREDENTIALS.some((pattern) => pattern.test(path)) && isData(path)],
];

/** Why a file of this name is withheld, if it is. */
export function reasonByName(path: string): string | undefined {
  const lower = path.toLowerCase();
  return WITHHELD.find(([, fits]) => fits(lower))?.[0];
}

const BACKUP_MARK =
  /(?:~|[._ -]+(?:bak|bk|bkp|backup|old|orig|original|save|saved|prev|tmp|swp|rej|disabled|copy)\d*|[._ -]\d[\dT_-]*| ?\(\d+\))(?=(?:\.[a-z]\w*)?$)/i;

/** The path, then each that it may be a backup of: `a.json.bak`, `a.json~`, `a copy 2.json` and `#a.json#` give `a.json`. */
export function withOriginals(path: string): string[] {
  const paths = [path];
  let name = nameOf(path);
  const folder = path.slice(0, -name.length);
  for (;;) {
    const shorter = name.replace(/^#(.+)#$|^copy of /i, '$1').replace(BACKUP_MARK, '');
    if (shorter === name || !shorter) return paths;
    name = shorter;
    paths.push(folder + name);
  }
}
