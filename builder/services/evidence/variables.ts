// Works out a container's variables, and keeps only those that may be an address or the name of a topic or a queue.
import { HOLE, withoutCredentials } from '../../../src/format/endpoint.ts';
import type { Resource, Variable } from '../../ops/stacks/model.ts';
import { flagsIn, UNREAD_VALUE } from '../../ops/stacks/variables.ts';
import { isSecretName, withoutHoles } from '../../ops/values/unknown.ts';

const MAX_LENGTH = 300;
const SHAPE = /^[\w.:/,{}#*>+[\]-]*$/;
/** Secrets, and the settings of a tool that no call of the code reads. */
const NO_ADDRESS = /passw|secret(?!s?[_.-]?(service|manager|url|host))|dsn$|^OTEL_/i;
/** Such a variable is a part of a login, unless it holds the URL of a service of that name. */
const LOGIN = /(^|[_.-])(user(name)?|login|salt|licen[sc]e|pin|auth|cert|signature|hash)$/i;
/** A run of letters and digits this long was generated, as a key or the path of a webhook is. */
const GENERATED = /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{20,}|REDACTED|[a-f\d]{8}(-[a-f\d]{4}){3}-[a-f\d]{12}/gi;
/** The name of a variable whose value is a plain word must say that it is an address or a name. */
const SAYS_ADDRESS =
  /ur[il]|addr|host|endpoint|server|service|svc|api|base|domain|port|scheme|proto|prefix|path|target|upstream|backend|gateway|proxy|namespace|env|stage|broker|topic|queue|exchange|subject|channel|stream|routing|binding|destination|subscription|group|pubsub|event|task|job/i;

/** A value as it is stored, with `HOLE` for what is unknown. Undefined if it is not kept. */
function kept(name: string, written: string, hosts: ReadonlySet<string>): string | undefined {
  if ((isSecretName(name) && !/(routing|binding)[_.-]?key$/i.test(name)) || NO_ADDRESS.test(name)) return undefined;
  const value = withoutCredentials(withoutHoles(written, HOLE).trim()).replace(/\?.*/s, '').replace(GENERATED, HOLE);
  if (LOGIN.test(name) && !/^https?:\/\//.test(value)) return undefined;
  const isNamed = SAYS_ADDRESS.test(name);
  if (value.length > MAX_LENGTH || !SHAPE.test(value)) return isNamed ? HOLE : undefined;
  if (/^(true|false)$/i.test(value) || (/^\d+$/.test(value) && !/port/i.test(name))) return undefined;
  return isNamed || /^[\w+]+:\/\/|^[a-z][\w.-]*:\d+$/.test(value) || hosts.has(value) ? value : undefined;
}

export type FindSource = (kind: string, name: string) => Resource | undefined;

function valuesOf({ name, value, from }: Variable, find: FindSource): [string, string][] {
  if (!from) return [[name, value ?? UNREAD_VALUE]];
  const data = find(from.kind, from.name)?.data;
  if (from.key !== undefined) return [[name, data?.get(from.key) ?? UNREAD_VALUE]];
  return [...(data ?? [])].map(([key, value]) => [name + key, value]);
}

/** `hosts` are the names that the manifests give, any of which is an address whatever its variable is called. */
export function storedVariables(
  variables: readonly Variable[],
  find: FindSource,
  hosts: ReadonlySet<string>,
): Record<string, string> {
  const stored = new Map<string, string>();
  // Kubernetes fills `$(NAME)` from the variables before it. One that is not kept is unknown there too.
  const filled = (value: string): string => value.replace(/\$\(([\w.-]+)\)/g, (_, name) => stored.get(name) ?? HOLE);
  const all = variables.flatMap((variable) => valuesOf(variable, find));
  const options = all.flatMap(([name, value]) =>
    /^(?:(JAVA|JDK|JVM)_\w*OPT|JVM_ARGS$)/.test(name) ? flagsIn(value.split(/\s+/)) : [],
  );
  for (const [name, written] of [...all, ...options.flatMap((option) => valuesOf(option, find))]) {
    const value = /^[\w.:/-]+$/.test(name) ? kept(name, filled(written), hosts) : undefined;
    if (value === undefined) stored.delete(name);
    else stored.set(name, value);
  }
  return Object.fromEntries(stored);
}
