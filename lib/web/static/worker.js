// Runs Python off the page's thread. Every message but the first goes to lib/web/host.py.

import { boot } from "./boot.js";

/** @type {Promise<any> | undefined} */
let starting;

/** @param {{runtime: import("./boot.js").Runtime, env: Record<string, string>}} options */
async function start({ runtime, env }) {
  const python = await boot(runtime, env);
  return python.pyimport("lib.web.host").Host((/** @type {string} */ text) => postMessage(text));
}

// Pyodide reports some failures to load only in this way.
addEventListener("unhandledrejection", (event) => reportError(event.reason));

addEventListener("message", async ({ data }) => {
  if (starting) (await starting).handle(data);
  else starting = start(data);
});
