// The types of Django's own objects that applications use most. Their members are never the tree's, so a name that is
// read from one, such as `response.status_code`, is no use of a field of that name.
import type { External, Value } from '../../link/api.ts';

/** The type of an attribute, by the attribute's key. */
const ATTRIBUTES: readonly [key: RegExp, type: string][] = [
  [/TestCase\.client$/, 'django.test.Client'],
  [/[Rr]equest\.(?:GET|POST|query_params)$/, 'django.http.QueryDict'],
  [/(?:[Rr]equest|Client)\.session$/, 'django.contrib.sessions.backends.base.SessionBase'],
  [/Command\.std(?:out|err)$/, 'django.core.management.base.OutputWrapper'],
  [/Form\.cleaned_data$|Serializer\.validated_data$/, 'builtins.dict'],
];
const SENDS = /^django\.test\.Client\.(?:get|post|put|patch|delete|head|options|generic)$/;
const RESPONSE = 'django.http.HttpResponse';
const RESPONSE_MEMBER = /^(?:status_code|content|headers|cookies|url|json|context|data)$/;

export const outside = (key: string, args: Value[] = []): External => ({ kind: 'external', key, instance: true, args });

function typeOf({ key }: External): string | undefined {
  return /^(?:django|rest_framework)\./.test(key) ? ATTRIBUTES.find(([pattern]) => pattern.test(key))?.[1] : undefined;
}

/** Django's callables whose keywords are their own options, and never a model's fields. */
export const TAKES_OPTIONS =
  /^django\.(?:db\.models\.\w*(?:Field|Key)$|db\.migrations\.|forms\.\w*Field$|urls\.|test\.Client\.(?!a?login))/;

/** A member of one of these objects. */
export function memberOf(of: External, name: string): External | undefined {
  const type = of.key === RESPONSE && RESPONSE_MEMBER.test(name) ? RESPONSE : typeOf(of);
  return type ? { kind: 'external', key: `${type}.${name}`, opaque: true } : undefined;
}

/** Turns the guess at one of these attributes into a certainty. */
export const confirmed = (found: Value | undefined): Value | undefined =>
  found?.kind === 'external' && typeOf(found) ? { ...found, guessed: false } : found;

export const responseOf = ({ key }: External): Value | undefined => (SENDS.test(key) ? outside(RESPONSE) : undefined);
