import { text, UNKNOWN } from '../../../flow/values.ts';
import { joinPaths } from '../../libraries/join.ts';
import { type HttpLibrary, requestTo } from '../model/framework.ts';

const BASE = '{+baseurl}';
const OPERATION = /^(get|post|put|patch|delete|head)(As[A-Z]\w*|_as_\w+|Async)?$/i;

/**
 * Kiota writes one file for each path, in every language, with the path's template and a method for each operation. It
 * generates every operation whether or not it is used, so the requests are the calls of those methods.
 */
export const kiota: HttpLibrary = {
  packages: [
    'Microsoft.Kiota',
    'com.microsoft.kiota',
    'kiota_abstractions',
    '@microsoft/kiota-abstractions',
    'github.com/microsoft/kiota-abstractions-go',
  ],
  *scan({ flow, units }) {
    for (const unit of units) {
      const { terms, decls } = unit.facts;
      const [template] = terms.flatMap((term) => (term[0] === 'string' && term[1].startsWith(BASE) ? term[1] : []));
      if (template === undefined) continue;
      const url = joinPaths(UNKNOWN, text(template.slice(BASE.length)));
      for (const [id, { name, label }] of decls.entries()) {
        const method = label === 'Method' ? OPERATION.exec(name)?.[1] : undefined;
        if (!method) continue;
        for (const at of flow.program.callersOf(unit.symbol(id)))
          if (at.unit !== unit) yield requestTo(text(method), url, { at });
      }
    }
  },
};

/** Its C# names `Microsoft.Kiota` in full, with no import. */
export const dotnetKiota: HttpLibrary = { ...kiota, globals: ['Kiota'] };
