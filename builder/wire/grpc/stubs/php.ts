// grpc/grpc's generated clients. PHP's servers, such as RoadRunner's, are not read.
import type { Stubs } from '../tracing/model.ts';

export const php: Stubs = {
  language: 'php',
  packages: ['Grpc'],
  client: /^(?:(?<from>.+)\.)?(?<service>\w+)Client$/,
  ownMethods: /^[_a-z]/,
  isHandler: () => false,
};
