import { text } from '../../../flow/values.ts';
import { type HttpLibrary, isMethod, METHODS, requestTo } from '../model/framework.ts';

/** vue-resource's `Vue.http`. A component's `this.$http` is read as AngularJS's is. */
export const vueResource: HttpLibrary = {
  packages: ['vue.http'],
  names: METHODS,
  globals: ['Vue'],
  *use({ name, call, before }) {
    if (before.length === 0 && isMethod(name)) yield requestTo(text(name), call.arg(0));
  },
};
