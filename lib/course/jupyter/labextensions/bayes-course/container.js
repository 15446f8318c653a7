// What JupyterLab loads. A bundler would write this file; by hand, there is nothing to build.
// No folder here may be named "static", or browsers would keep its files across updates.

{
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const PACKAGES = {
    application: "@jupyterlab/application",
    apputils: "@jupyterlab/apputils",
    attachments: "@jupyterlab/attachments",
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
      for (const name of ["style.css", "deck/deck.css", "deck/widgets.css"]) {
        const sheet = { rel: "stylesheet", href: new URL(name, here).href };
        document.head.append(Object.assign(document.createElement("link"), sheet));
      }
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
