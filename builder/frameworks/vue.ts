// A Vue template unwraps refs, so `user.name` there means `user.value.name`. A script that wrote so would not compile.
import { Space } from '../facts/facts.ts';
import type { StartFramework } from '../link/api.ts';

export const start: StartFramework = (linker) => ({
  layout: () => null,
  member(of, name) {
    if (of.kind !== 'instance' || name === 'value' || of.symbol !== linker.library('vue.Ref')) return undefined;
    return of.args[0] && linker.members.find(of.args[0], name, Space.value, of.symbol.unit);
  },
});
