const open = [];

/** Calls `resource.close()` when the current test file ends. Returns the resource. */
export function closeAfterFile(resource) {
  open.push(resource);
  return resource;
}

/** Closes the newest first, so that a client leaves before its server. */
export async function closeAll() {
  for (const resource of open.splice(0).reverse()) await resource.close();
}
