// What JupyterLab loads. A bundler would write this file; by hand, there is nothing to build.
// No folder here may be named "static", or browsers would keep its files across updates.

{
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const PACKAGES = {
    application: "@jupyterlab/application",
    cells: "@jupyterlab/cells",
    coreutils: "@jupyterlab/coreutils",
    notebook: "@jupyterlab/notebook",
    services: "@jupyterlab/services",
    widgets: "@lumino/widgets",
  };
  /** @type {Record<string, Record<string, {get(): Promise<() => unknown>}>>} name -> version -> module */
  let shared;

  const page = /** @type {any} */ (window);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB["bayes-course"] = {
    init: (/** @type {typeof shared} */ scope) => (shared = scope),
    async get() {
      const href = new URL("style.css", here).href;
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "stylesheet", href }),
      );
      const { plugins } = await import(new URL("plugins.js", here).href);
      /** @type {Record<string, unknown>} */
      const lab = {};
      for (const [short, name] of Object.entries(PACKAGES)) {
        lab[short] = (await Object.values(shared[name])[0].get())();
      }
      return () => ({ __esModule: true, default: plugins(lab) });
    },
  };
}
