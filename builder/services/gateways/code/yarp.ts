import type { GatewayRule } from '../../../../src/format/services.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { literals, templateOf, texts } from '../../../flow/values.ts';
import type { Library } from '../../../wire/reading/protocol.ts';
import { rooted, yarpRewrites, yarpRule } from '../dotnet.ts';
import { bySpecificity } from '../rules.ts';

/** YARP's `app.MapForwarder(pattern, destination, targetPath)`. */
export const forwarders: Library<GatewayRule> = {
  packages: [],
  globals: ['MapForwarder'],
  scan({ flow, base }) {
    const sites = flow.program
      .calls((name) => name === 'MapForwarder')
      .filter(({ owner }) => !flow.program.isTest(owner));
    const rules = sites.flatMap(({ unit, id, line }) => {
      flow.begin(base);
      const call = new Invocation(flow, base.root, unit, id);
      const [[pattern], [to]] = [
        literals(call.arg(0, 'pattern')),
        literals(call.arg(call.positional.length > 2 ? -1 : undefined, 'targetPath')),
      ];
      if (pattern === undefined) return [];
      const [path, [target = '']] = [rooted(pattern), texts(call.arg(1, 'destinationPrefix')).map(templateOf)];
      return [yarpRule(path, to ? yarpRewrites(path, 'PathPattern', to) : [], target, { file: unit.path, line })];
    });
    return rules.sort((a, b) => bySpecificity(a.from, b.from));
  },
};
