// Decides whether a tree has any gRPC, so that one with none loads none of its readers.
import type { Linked } from '../../link/api.ts';
import type { Tree } from '../../source/tree.ts';

const LIBRARY = /grpc|connectrpc|bufbuild|twirp|\btonic\b|nestjs\/microservices/i;

export const hasGrpc = ({ graph }: Linked, tree: Tree): boolean =>
  tree.paths.some((path) => /\.proto$/i.test(path)) ||
  graph.nodes.some(
    ({ key, label, extraLabels }) => (label === 'Package' || extraLabels.includes('External')) && LIBRARY.test(key),
  );
