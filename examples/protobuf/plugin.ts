import { definePlugin } from 'edgeplane/sdk';
import { link } from './link.ts';
import { parse } from './parse.ts';

export default definePlugin({
  name: 'protobuf',
  version: '1.0.0',
  extensions: ['proto'],
  parse: ({ path, text }, { options }) => parse(path, text, options.route_prefix ?? ''),
  link,
});
