// Decides whether a tree has any GraphQL, so that one with none loads no parser.
import { hasOperation } from '../../../facts/packed.ts';
import type { Linked } from '../../../link/api.ts';
import type { Tree } from '../../../source/tree.ts';

export const GRAPHQL_FILE = /\.(graphqls?|gql)$/i;
const LIBRARY = /graphql|gql|apollo|urql|-relay|graphene|strawberry|ariadne|hotchocolate|mercurius|pothos/i;

export const hasGraphql = ({ graph, linkers }: Linked, tree: Tree): boolean =>
  tree.paths.some((path) => GRAPHQL_FILE.test(path)) ||
  graph.nodes.some(
    ({ key, label, extraLabels }) => (label === 'Package' || extraLabels.includes('External')) && LIBRARY.test(key),
  ) ||
  linkers.some(({ units }) => units.some(({ library, facts }) => !library && hasOperation(facts)));
