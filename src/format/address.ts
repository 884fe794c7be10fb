// Reads an address whose variables are filled: a base URL, or a host with a port.
import { HOLE, segmentsOf } from './endpoint.ts';

export interface Address {
  /** In lower case. It is absent where the address is a path alone, and `HOLE` where it is not known. */
  host?: string;
  port?: string;
  /** The segments of the address's own path. */
  prefix: string[];
}

const LOCAL = /^(localhost$|127\.|0\.0\.0\.0$|\[|host\.docker\.internal$|10\.0\.2\.2$)|\.localhost$/;
const PRIVATE = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)|\.(local|internal|svc|consul)$/;

/** Whether a host stands for the machine that the caller runs on. */
export const isLocal = (host: string): boolean => LOCAL.test(host);

/** Whether a host is a name on the internet, and so a third party's unless something says that it is not. */
export const isPublic = (host: string): boolean => /\.[a-z\d-]+$/.test(host) && !isLocal(host) && !PRIVATE.test(host);

export function parseAddress(written: string): Address {
  // gRPC writes a host as `dns:///orders:50051`.
  const url = written.trim().replace(/^(?:dns|xds|discovery|kubernetes):\/\/\//, '//');
  const [, scheme, authority = '', path = ''] = /^((?:[\w+.{}:-]*?:|\{\})?\/\/)?([^/?#]*)([^?#]*)/.exec(url) ?? [];
  const prefix = segmentsOf(path);
  if (!scheme && /^\.?$/.test(authority)) return { prefix };
  const [, name = '', port] = /^(?:.*@)?(.*?)(?::(\d+)?(?:\{\})*)?$/.exec(authority.toLowerCase()) ?? [];
  // What is added to a whole name at run time is its domain or its port. Aspire puts an endpoint's name before a host.
  const host = name.replace(/(?<=[a-z\d])\.?(\{\})+$|\.$|^_\w+\./g, '');
  const isKnown = host !== '' && (isPublic(host) || !host.split('.')[0]?.includes(HOLE));
  return { host: isKnown ? host : HOLE, port, prefix };
}
