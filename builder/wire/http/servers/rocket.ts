import type { HttpLibrary } from '../model/framework.ts';
import { routerOf } from '../model/routers.ts';
import { attributeRoutes } from './attributes.ts';

export const rocket: HttpLibrary = {
  packages: ['rocket'],
  roots: /^rocket(?!\.route$)/,
  parts: /^rocket\.route$/,
  names: ['mount'],
  *use(use) {
    if (use.name === 'mount')
      yield { kind: 'mount', on: routerOf(use), path: use.call.arg(0), children: use.call.arg(1) };
  },
  // `#[macro_use] extern crate rocket` brings its attributes in with no import.
  scan: (reader) => attributeRoutes(reader, ['rocket', '']),
};
