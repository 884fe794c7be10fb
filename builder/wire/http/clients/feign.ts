import { concat, EMPTY, isAbsent, literals, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { joinPaths } from '../../libraries/join.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { type HttpLibrary, isMethod, requestTo } from '../model/framework.ts';

/** Feign's own contract, `@RequestLine("GET /users/{id}")`. Spring's annotations on an interface are read with Spring's. */
export const feign: HttpLibrary = {
  packages: ['feign'],
  *scan(reader) {
    for (const method of reader.annotated()) {
      const line = reader.annotations(method, ['feign']).find(({ name }) => name === 'RequestLine');
      if (!line) continue;
      const [verb = '', path = ''] = literals(line.call.arg(0, 'value'))[0]?.trim().split(/\s+/) ?? [];
      yield requestTo(text(verb), joinPaths(UNKNOWN, text(path)), { at: declaredAt(method) });
    }
  },
};

const MICRONAUT = ['io.micronaut.http'];

/** `@Client` takes a URL, a path on the same server, or a service's name. */
function micronautBase(reader: Reader, api: Sym): Val | undefined {
  const client = reader.annotations(api, MICRONAUT).find(({ name }) => name === 'Client')?.call;
  if (!client) return undefined;
  const [stated, path] = [client.arg(0, 'value', 'id'), client.arg(undefined, 'path')];
  const isName = literals(stated).some((each) => /^[\w-]+$/.test(each));
  return joinPaths(isName ? concat(text('http://'), stated) : isAbsent(stated) ? UNKNOWN : stated, path);
}

export const micronautClient: HttpLibrary = {
  packages: MICRONAUT,
  *scan(reader) {
    for (const method of reader.annotated()) {
      const mapping = reader.annotations(method, MICRONAUT).find(({ name }) => isMethod(name));
      const base = mapping && method.parent && micronautBase(reader, method.parent);
      if (!mapping || !base) continue;
      const path = mapping.call.arg(0, 'value', 'uri');
      yield requestTo(text(mapping.name), joinPaths(base, isAbsent(path) ? EMPTY : path), { at: declaredAt(method) });
    }
  },
};
