// Values that only their key shows to be secret, such as `spring.datasource.password=…`. In source code such a key is
// mostly followed by an expression, so all but the keys of cloud providers count in files of settings alone.
import { SCRIPT, TRANSLATION } from './names.ts';
import { isLiteral, type Span, valueSpans } from './spans.ts';

const SETTINGS_FILE = /\.(ya?ml|jsonc?|toml|ini|cfg|cnf|conf|config|properties|xml|tf|hcl)$/;
const KEY = '(password|passwd|passphrase|secret|token|(?:api|secret|access)[_.-]?key(?:_base)?)';
const VALUE = `(?:"((?:[^\\s"\\\\]|\\\\\\S)+)"|'([^\\s']+)'|([^\\s"'<>|&*!{[#\\\\][^\\s"'<;]{0,500}?)(?=[;"']|, |[ \\t]*\\r?$|[ \\t]+#| ?\\}[\\s,]))`;
/** `key: value` and `key=value`; a `name` with a `value`, as in a container's environment; an XML element. */
const SETTING = new RegExp(
  `${KEY}(?:["']?(?:[ \\t]*[:=][ \\t]*|,?\\s{1,40}"?value"?[:=][ \\t]*)${VALUE}|>([^\\s<]+)</)`,
  'dgim',
);
/** A switch, a version, a path, a URL, a reference, an encrypted value, or a word of a form's label. */
const NO_SECRET =
  /^(?:true|false|yes|no|on|off|ON|OFF|TRUE|FALSE|null|none|~|string|required|optional),?$|^[\^~]?\d+\.\d[\w.-]*$|^\.{0,2}\/|^[a-z+]+:|^ENC[[(]|^\{cipher\}|^[a-z_]+(?:\.[A-Za-z_]+)+$|^[A-Z][a-z]*:?$|[^\0-\x7f]/;
/** `secret` and `token` also name things, as in `secret: web-tls-2`, so their values must look generated. */
const isGenerated = (value: string): boolean =>
  value.length >= 16 && /\d/.test(value) && (/^[\da-f-]+$/.test(value) || !/^[a-z\d]+([._/-][a-z\d]+)+$/.test(value));

/** `path` is in lower case. */
export function settingSpans(path: string, text: string): Span[] {
  const isScript = SCRIPT.test(path);
  if (!(isScript || SETTINGS_FILE.test(path)) || TRANSLATION.test(path)) return [];
  return valueSpans(text, SETTING, (value, [whole, key = '', quoted]) => {
    if (!isLiteral(value) || NO_SECRET.test(value)) return false;
    // A bare value is a number in JSON, and an expression in Terraform.
    if (!quoted && (/^\w+"\s*:/.test(whole) || /\.(tf|hcl)$/.test(path))) return false;
    // In a script, anything but a plain assignment may be a prompt or a command.
    if (isScript && (!/^[A-Z_]+=/.test(whole) || /[$`]/.test(value))) return false;
    return /^pass/i.test(key) || isGenerated(value);
  });
}

/** AWS's secret keys and Azure's storage keys, which have no prefix of their own. */
const CLOUD_KEY =
  /(?:ccess_?[Kk]ey|CCESS_?KEY)["']?\]?\s{0,40}(?::=?|=>?|,|value:| )\s{0,40}["']?([A-Za-z\d/+]{40})(?![\w/+=(])|(?:AccountKey|SharedAccessKey)=([A-Za-z\d/+]{40,}=*)/dg;

export const cloudKeySpans = (text: string): Span[] =>
  valueSpans(text, CLOUD_KEY, (value) => !/^(?:[a-z]{2,}|[A-Z][a-z]{2,})(?:[A-Z][a-z]{2,})+$|EXAMPLEKEY$/.test(value));
