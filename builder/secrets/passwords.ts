// Values that only their key shows to be secret, such as `spring.datasource.password=…`. How far a key can be trusted
// depends on the file: in settings a value is a value, in a script it may be a command, and in a program an expression.
import { PROGRAM, PROSE, TRANSLATION } from './names.ts';
import { isGenerated, isLiteral, literalPart, type Span } from './spans.ts';

const SETTINGS_FILE =
  /\.(ya?ml|json[c5]?|toml|ini|cfg|cnf|conf|config|properties|xml|tf|tfvars|hcl)(\.(j2|jinja2?|erb|in|tm?pl|template|example|sample|dist))?$|(^|\/)\.[\w-]+\/config$/;
/** Programs that serve as settings, such as Django's `settings.py` or `wp-config.php`. */
const SETTINGS_PROGRAM = /(^|[/._-])(settings|config|conf|secrets?|credentials|env|environments?)([._-][^/]*|\/[^/]+)$/;
const KEY =
  '(passw(?:or)?d|pass_?phrase|(?:db|user|admin|root|smtp|mail|redis|sql|store|key)[_.-]?(?:pass|pwd)|secret|(?<!publickey)token|(?:api|secret|access|private|encryption|signing)[_.-]?key(?:_base)?)';
const QUOTED = `"((?:[^"\\\\\\r\\n]|\\\\\\S){1,2000})"|'([^\\r\\n']{1,2000})'`;
const BARE = `(\\$\\{[^\\s}]{1,500}\\}|[^\\s"'<>|&*!{[#\\\\][^\\s"'<;]{0,500}?)(?=[;"']|, |[ \\t]*\\r?$|[ \\t]+[#;\\\\]| ?\\}[\\s,]| [A-Z_]+=)`;
/** YAML may put an anchor or a block's header before a value. */
const LEAD = '(?:&[\\w-]+ +|[|>][-+]?\\r?\\n[ \\t]+)?';
const ELEMENT = '>\\s{0,80}(?:<!\\[CDATA\\[)?([^\\s<]{1,2000}?)(?:\\]\\]>)?\\s{0,80}</';
/** `key: value` and `key=value`; a `name` with a `value`, as in a container's environment; an XML element. */
const SETTING = new RegExp(
  `${KEY}(?:["']?(?:[ \\t]*[:=][ \\t]*|,?\\s{1,40}"?value"?[:=][ \\t]*)${LEAD}(?:${QUOTED}|${BARE})|${ELEMENT})`,
  'dgim',
);
/** An environment variable, as a shell or a Dockerfile sets it. */
const VARIABLE = new RegExp(
  `${KEY.replace(/[a-z]/g, (letter) => letter.toUpperCase())}(?:=|(?<=^ENV \\w{1,80}) +)(?:${QUOTED}|${BARE})`,
  'dgm',
);
/** A string that a program assigns, or gives to a call after the key, as in `define('DB_PASSWORD', '…')`. */
const CONSTANT = new RegExp(`${KEY}(?:["']?\\]? *(?::=?|=>?)|["'],) *(?:${QUOTED})`, 'dgi');
/** A switch, a type, a version, a path, a URL, a reference, an encrypted value, or a word of a form's label. */
const NO_SECRET =
  /^(?:true|false|yes|no|on|off|ON|OFF|TRUE|FALSE|null|none|~|string|text|integer|boolean|required|optional),?$|^[\^~]?\d+\.\d[\w.-]*$|^\.{0,2}\/|^[a-z+]+:|^ENC[[(]|^\{cipher\}|^\$ANSIBLE_VAULT|^[a-z_]+(?:\.[A-Za-z_]+)+$|^[A-Z][a-z]*:?$|[^\0-\x7f]/;
/** Letters next to digits tell a password from a label, a sentence or a name. */
const MIXED = /[A-Za-z]\d|\d[A-Za-z]/;

function patternFor(path: string): RegExp | undefined {
  if (TRANSLATION.test(path)) return undefined;
  if (SETTINGS_FILE.test(path)) return SETTING;
  if (PROGRAM.test(path)) return SETTINGS_PROGRAM.test(path) ? CONSTANT : undefined;
  return path.endsWith('.lock') ? undefined : VARIABLE;
}

/** Finds the passwords among a file's settings. `path` is in lower case. */
export function settingSpans(path: string, text: string): Span[] {
  const pattern = patternFor(path);
  if (!pattern) return [];
  return [...text.matchAll(pattern)].flatMap(({ 0: whole, 1: key = '', 4: bare, indices }): Span[] => {
    const [start, end] = indices?.findLast(Boolean) ?? [0, 0];
    const [span] = literalPart(text.slice(start, end), start);
    const value = span ? text.slice(...span) : '';
    if (!span || !isLiteral(value) || NO_SECRET.test(value)) return [];
    // A bare value is a number in JSON, and an expression in Terraform.
    if (bare && (/^\w+"\s*:/.test(whole) || /\.(tf|hcl)$/.test(path))) return [];
    if (pattern === VARIABLE && /[$`]/.test(value) && !whole.endsWith("'")) return [];
    // `secret` and `token` also name things, as in `secret: web-tls-2`, so their values must look generated.
    if (!/pass|pwd/i.test(key)) return isGenerated(value) ? [span] : [];
    const isDoubtful = pattern === CONSTANT || PROSE.test(path) || /\s/.test(value);
    return !isDoubtful || MIXED.test(value) ? [span] : [];
  });
}
