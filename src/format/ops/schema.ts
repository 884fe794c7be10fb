import type { Json } from '../../common/json.ts';

/** A snapshot with nothing to say about operations has neither these tables nor the `ops` meta key. */
export const OPS_SCHEMA = `
CREATE TABLE ops_containers (
  node INTEGER PRIMARY KEY, environment TEXT NOT NULL, workload TEXT NOT NULL, kind TEXT NOT NULL, namespace TEXT,
  container TEXT NOT NULL, image TEXT NOT NULL, unrendered TEXT, note TEXT, origin TEXT NOT NULL, tool TEXT NOT NULL,
  source TEXT NOT NULL, file TEXT NOT NULL, line INTEGER NOT NULL);
CREATE TABLE ops_builds (
  image TEXT NOT NULL, file TEXT NOT NULL, line INTEGER NOT NULL, evidence TEXT NOT NULL,
  PRIMARY KEY (image, file, line)) WITHOUT ROWID;
CREATE TABLE ops_problems (path TEXT NOT NULL, reason TEXT NOT NULL, PRIMARY KEY (path, reason)) WITHOUT ROWID;
CREATE TABLE ops_nodes (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL, label TEXT NOT NULL, name TEXT NOT NULL, environment TEXT,
  file TEXT NOT NULL, line INTEGER NOT NULL, properties TEXT NOT NULL);
CREATE TABLE ops_edges (
  source INTEGER NOT NULL, type TEXT NOT NULL, target INTEGER NOT NULL, PRIMARY KEY (source, type, target)) WITHOUT ROWID`;

export const OPS_INDEXES = `
CREATE INDEX ops_nodes_key ON ops_nodes (key);
CREATE INDEX ops_nodes_name ON ops_nodes (name);
CREATE INDEX ops_nodes_place ON ops_nodes (file, line);
CREATE INDEX ops_edges_target ON ops_edges (target, type, source)`;

/** A manifest of the commit states intent. `rendering` (a pipeline's output) and `cluster` came through `--ops`. */
export type Origin = 'manifest' | 'rendering' | 'cluster';

/** The meta key `ops`. */
export type OpsMeta = {
  nodes: number;
  containers: number;
  unrendered: number;
  problems: number;
  /** The environments that `--ops` supplied to this snapshot. */
  listed: string[];
};

/** One container of one workload in one environment. */
export type ContainerRow = {
  environment: string;
  workload: string;
  /** The workload's own kind: `Deployment`, `ComposeService`, `aws_ecs_task_definition`. */
  kind: string;
  namespace: string | null;
  container: string;
  /** As finally rendered. Where `unrendered`, each unknown part stays as written, and it may be empty. */
  image: string;
  /** Why the image is not known. Such an image must be joined to no commit. */
  unrendered: string | null;
  /** A caveat on a known image: an init container, a profile that is off by default, a variable's default. */
  note: string | null;
  origin: Origin;
  /** What rendered it: `compose`, `kubernetes`, `kustomize`, `helm`, `argocd`, `flux`, `terraform`, `ecs`, `sam` or `serverless`. */
  tool: string;
  /** The file that rendering began at. */
  source: string;
  /** The line that decided the tag. For a row from `--ops`, `file` is that file's name. */
  file: string;
  line: number;
};

/** An image that the repository shows it builds. */
export type BuildRow = {
  /** As `repositoryOf` spells it. From edgeplane.toml it may hold `*`: compare with `builds`. */
  image: string;
  evidence: 'compose' | 'skaffold' | 'workflow' | 'settings';
  file: string;
  line: number;
};

/** A manifest that could not be used, or only in part. */
export type OpsProblem = { path: string; reason: string };

export type OpsLabel = 'Workload' | 'Container' | 'Image' | 'Service' | 'Ingress' | 'Release' | 'Infrastructure';

export type OpsEdgeType = 'CONTAINS' | 'RUNS' | 'SELECTS' | 'ROUTES_TO' | 'DEPLOYS' | 'DEPENDS_ON';

export type OpsNode = {
  id: number;
  /** `environment/Kind/name`, and `/container` after it for a container. An image's key is its reference. */
  key: string;
  label: OpsLabel;
  name: string;
  environment: string | null;
  file: string;
  line: number;
  properties: { readonly [name: string]: Json | undefined };
};
