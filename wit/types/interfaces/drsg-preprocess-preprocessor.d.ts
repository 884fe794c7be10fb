/** @module Interface drsg:preprocess/preprocessor@1.0.0 **/
/**
 * Checked when the plugin is installed and each time it is loaded.
 */
export function describe(): Manifest;
/**
 * Turns one chunk of files into bytes that only `assemble` understands. No state survives from one call to the next.
 *
 * @throws {Error & { payload: string }} The error of the result, as the `payload` of the thrown error.
 */
export function parse(subject: Input, options: Array<[string, string]>): Uint8Array;
/**
 * Called once, with every result of `parse` in order.
 *
 * @throws {Error & { payload: string }} The error of the result, as the `payload` of the thrown error.
 */
export function assemble(partials: Array<Uint8Array>, options: Array<[string, string]>): Output;
export interface Manifest {
  name: string,
  version: string,
  /**
   * Lower case, with no dot.
   */
  extensions: Array<string>,
  /**
   * An SVG document.
   */
  logo?: string,
}
export interface Doc {
  name: string,
  bytes: Uint8Array,
}
export type Input = InputDocument | InputFiles;
export interface InputDocument {
  tag: 'document',
  val: Doc,
}
/**
 * Paths to fetch through `host.read`.
 */
export interface InputFiles {
  tag: 'files',
  val: Array<string>,
}
export interface Node {
  /**
   * Unique in the graph. A declaration replaces a stand-in of the same key.
   */
  key: string,
  label: string,
  extraLabels: Array<string>,
  /**
   * A JSON object. Names that begin with `_` are hidden from text answers.
   */
  properties: string,
}
export interface Edge {
  /**
   * The keys of two nodes.
   */
  src: string,
  dst: string,
  type: string,
  /**
   * A JSON object.
   */
  properties: string,
}
export interface Report {
  facts: number,
  proseChars: number,
  skipped: number,
  notes: Array<string>,
}
export interface Output {
  nodes: Array<Node>,
  edges: Array<Edge>,
  prose: string,
  report: Report,
}
