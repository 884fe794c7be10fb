import { Invocation } from '../../../flow/invocation.ts';
import { calleeName, methodCallAt } from '../../../flow/program.ts';
import { text } from '../../../flow/values.ts';
import { type HttpLibrary, type Request, requestTo } from '../model/framework.ts';
import { orGet, urlAndOptions } from './fetch.ts';
import { receiverName } from './unread.ts';

const GLOBALS = ['$', 'jQuery'];
/** A committed copy of jQuery or of a plugin sends only what its callers give it. */
const OWN_FILES = /(^|\/)jquery[\w.-]*\.js$/i;
const NAMES = new Set(['ajax', 'get', 'getJSON', 'post']);

function requestOf(call: Invocation): Request {
  const name = calleeName(call.unit, call.id) ?? '';
  const { url, options } = urlAndOptions(call, 'url');
  return requestTo(
    name === 'ajax' ? orGet(call.option(options, 'method', 'type')) : text(name.replace('JSON', '')),
    url,
  );
}

/** `$.ajax` and its shorthands. A page loads jQuery with a tag and passes it around as `$`, so it is known by that name. */
export const jQuery: HttpLibrary = {
  packages: ['jquery'],
  globals: GLOBALS,
  shaped: ({ flow }) =>
    flow.program
      .calls(
        (name = '', unit, id) =>
          NAMES.has(name) &&
          !OWN_FILES.test(unit.path) &&
          GLOBALS.includes(receiverName(unit, methodCallAt(unit, id)?.receiver)),
      )
      .map((site) => [site, (env) => ({ findings: [requestOf(new Invocation(flow, env, site.unit, site.id))] })]),
};
