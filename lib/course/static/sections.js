// Links to a notebook's headings. JupyterLab misses a heading that it has not yet drawn, and one whose
// link has an escaped character, such as a quotation mark.

const FOLLOW_LINK = "rendermime:handle-local-link";
const [PAUSE, MOST_TRIES, STEADY] = [100, 50, 10];

/** @param {any} app @param {any} tracker of the open notebooks */
export function followLinks(app, tracker) {
  // From lib/cards/static/section.js, since a plain link in a widget would leave JupyterLab.
  document.addEventListener("bayes-course:open", (/** @type {any} */ event) => {
    event.preventDefault();
    app.commands.execute(FOLLOW_LINK, event.detail);
  });
  app.commands.commandExecuted.connect(async (/** @type {any} */ _, /** @type {any} */ ran) => {
    if (ran.id !== FOLLOW_LINK || !ran.args.id) return;
    await ran.result;
    const panel = tracker.find((/** @type {any} */ it) => it.context.path === ran.args.path);
    if (!panel) return;
    await Promise.all([panel.revealed, panel.context.ready]);
    scrollTo(panel.content, ran.args.id.slice(1));
  });
}

/** Cells take their true height only when they come near, so it takes several tries.
 * @param {any} notebook @param {string} anchor */
async function scrollTo(notebook, anchor) {
  const index = notebook.widgets.findIndex(
    (/** @type {any} */ { model }) =>
      model.type === "markdown" &&
      [...model.sharedModel.getSource().matchAll(/^#+ (.+)/gm)]
        .map(([, text]) => text.trim().replaceAll(" ", "-"))
        .some((it) => anchor === it || anchor === encodeURI(it)),
  );
  if (index < 0) return;
  notebook.activeCellIndex = index;
  const reader = new AbortController(); // who may start to scroll, or to work
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => reader.abort(), { capture: true, signal: reader.signal });
  }
  const { node } = notebook.widgets[index];
  let [tries, steady] = [0, 0];
  while (tries < MOST_TRIES && steady < STEADY && !reader.signal.aborted && !notebook.isDisposed) {
    // A notebook that has just opened adds its cells to the page when the browser is idle.
    if (node.offsetHeight) {
      const gap = node.getBoundingClientRect().top - notebook.outerNode.getBoundingClientRect().top;
      notebook.outerNode.scrollTop += gap;
      [tries, steady] = [tries + 1, Math.abs(gap) < 2 ? steady + 1 : 0];
    }
    await new Promise((done) => setTimeout(done, PAUSE));
  }
  reader.abort();
}
