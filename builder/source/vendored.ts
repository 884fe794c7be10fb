/** An application may well have a module called `vendor`, so that name counts only in a package manager's layout or among assets. */
const VENDORED = [
  /(?:^|\/)(?:node_modules|bower_components|site-packages|_vendor|Godeps\/_workspace|wwwroot\/lib)\//,
  /^third[-_]party\//,
  /(?:^|\/)vendor\/(?:[\w-]+(?:\.[\w-]+)+\/|(?:bundle|gems|assets|javascript)\/)/,
  /(?:^|\/)vendor\/[\w-]+\/src\/.*\.rs$/,
  /(?:^|\/)(?<!(?:views|app|src)\/)vendor\/[a-z\d_-]+\/[a-z\d_.-]+\/.*\.php$/,
  /(?:^|\/)(?:static|public|assets)\/(?:.*\/)?vendors?\/.*\.js$/,
];

/** Whether a file is a committed copy of someone else's library. */
export const isVendored = (path: string): boolean => VENDORED.some((pattern) => pattern.test(path));
