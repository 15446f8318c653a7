// Starts Python, with NumPy and the course unpacked where it can import them.

/** @typedef {{pyodide: string, archives: string[]}} Runtime absolute addresses */

const PACKAGES = "/packages";

/** @param {string} address */
async function bytes(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
  return reply.arrayBuffer();
}

/** @param {Runtime} runtime @param {Record<string, string>} env @returns {Promise<any>} */
export async function boot(runtime, env = {}) {
  const starting = import(runtime.pyodide).then(({ loadPyodide }) =>
    loadPyodide({ env: { HOME: "/home/pyodide", PYTHONPATH: PACKAGES, ...env } }),
  );
  const [python, ...archives] = await Promise.all([starting, ...runtime.archives.map(bytes)]);
  for (const archive of archives) python.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  python.runPython("import importlib; importlib.invalidate_caches()");
  return python;
}
