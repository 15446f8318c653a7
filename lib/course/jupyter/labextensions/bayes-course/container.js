// What JupyterLab loads. A bundler would write this file; by hand, there is nothing to build.
// The plugin itself is in lib/course/static, and server.py serves it.

{
  const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "");
  const lib = new URL(`${baseUrl}bayes-course/lib/`, location.href);
  const STYLES = ["widgets/static/notice.css", "lectures/static/lecture.css"];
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
      for (const name of STYLES) {
        const sheet = { rel: "stylesheet", href: new URL(name, lib).href };
        document.head.append(Object.assign(document.createElement("link"), sheet));
      }
      const { plugins } = await import(new URL("course/static/plugins.js", lib).href);
      /** @type {Record<string, unknown>} */
      const lab = {};
      for (const [short, name] of Object.entries(PACKAGES)) {
        lab[short] = (await Object.values(shared[name])[0].get())();
      }
      return () => ({ __esModule: true, default: plugins(lab) });
    },
  };
}
