import { only, text, UNKNOWN } from '../../../flow/values.ts';
import { joinPaths } from '../../libraries/join.ts';
import { type HttpLibrary, isMethod, METHODS, requestTo } from '../model/framework.ts';

/** `API.get(api, path)`, and from version 6 `get({ apiName, path })`. The API's address is set when it is deployed. */
export const amplify: HttpLibrary = {
  packages: ['aws-amplify', '@aws-amplify/api', '@aws-amplify/api-rest'],
  names: [...METHODS, 'del'],
  *use({ origin, name, call, before }) {
    const method = name === 'del' ? 'delete' : name;
    if (before.length || !isMethod(method) || !/(\.(Rest)?API|\/api(-rest|\/server)?)\.\w+$/.test(origin)) return;
    const options = only('object', call.arg(-1));
    const isNamed = /\.(Rest)?API\./.test(origin) || (call.positional.length > 1 && !origin.includes('/server'));
    yield requestTo(text(method), joinPaths(UNKNOWN, isNamed ? call.arg(1) : call.option(options, 'path')));
  },
};
