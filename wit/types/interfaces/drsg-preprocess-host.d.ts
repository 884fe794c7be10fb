/** @module Interface drsg:preprocess/host@1.0.0 **/
/**
 * The paths under the root that end in `suffix`, sorted. The empty suffix lists every path.
 *
 * @throws {string} To return the error of the result, throw it, or an `Error` that has it as its `payload`.
 */
export function list(suffix: string): Array<string>;
/**
 * A file's bytes. A path that resolves outside the root is refused.
 *
 * @throws {string} To return the error of the result, throw it, or an `Error` that has it as its `payload`.
 */
export function read(path: string): Uint8Array;
/**
 * A name for the tree.
 */
export function label(): string | undefined;
