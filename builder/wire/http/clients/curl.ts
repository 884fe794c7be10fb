import { UNKNOWN } from '../../../flow/values.ts';
import { type HttpLibrary, requestTo } from '../model/framework.ts';
import { receiverName } from './unread.ts';

/** libcurl's `CURLOPT_URL`. The facts of C and C++ keep no strings, so each is listed as a request with an unknown URL. */
export const curl: HttpLibrary = {
  packages: ['curl_easy_setopt'],
  scan: ({ flow }) =>
    flow.program
      .calls((name, unit, id) => {
        const call = unit.facts.terms[id];
        return name === 'curl_easy_setopt' && call?.[0] === 'call' && receiverName(unit, call[2][1]) === 'CURLOPT_URL';
      })
      .map((at) => requestTo(undefined, UNKNOWN, { at })),
};
