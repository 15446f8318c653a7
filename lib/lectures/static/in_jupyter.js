// Presents a notebook from JupyterLab: renders its cells afresh for the deck, with its outputs live.

import { Deck } from "./deck.js";

/** @import { Cell } from "./types.d.ts" */

const LAID_OUT = 100; // milliseconds for JupyterLab to size itself again

/** @param {any} notebook @param {any} cell @param {any} lab @param {any[]} made widgets, to dispose of */
async function rendered(notebook, cell, lab, made) {
  const { model } = cell;
  const [source, isCode] = [model.sharedModel.getSource(), model.type === "code"];
  const resolver = new lab.attachments.AttachmentsResolver({
    parent: notebook.rendermime.resolver,
    model: model.attachments ?? new lab.attachments.AttachmentsModel({}),
  });
  const rendermime = notebook.rendermime.clone({ resolver });
  const renderer = rendermime.createRenderer("text/markdown");
  const data = { "text/markdown": isCode ? `~~~~python\n${source}\n~~~~` : source };
  await renderer.renderModel(rendermime.createModel({ data }));
  made.push(renderer);
  return /** @type {Cell} */ ({
    kind: isCode ? "code" : "text",
    source,
    slideType: model.getMetadata("slideshow")?.slide_type,
    folded: model.getMetadata("jupyter")?.source_hidden,
    body: isCode ? renderer.node.firstElementChild : renderer.node,
    output: isCode ? document.createElement("div") : undefined,
  });
}

/**
 * @param {any} app
 * @param {any} panel
 * @param {any} lab JupyterLab's packages
 * @param {(slide: string) => void} remember told each slide's number, and "" on leaving
 * @param {number} [number] the slide to start at, if not that of the selected cell
 */
export async function present(app, panel, lab, remember, number) {
  if (app.shell.node.inert) return;
  app.shell.node.inert = true;
  const notebook = panel.content;
  /** @type {any[]} */
  const made = [];
  /** @type {Cell[]} */
  const cells = await Promise.all(
    notebook.widgets.map((/** @type {any} */ cell) => rendered(notebook, cell, lab, made)),
  );
  const notice = panel.node.querySelector(".bc-notice-waking") ?? "";
  const leave = () => deck.leave();
  const deck = new Deck(cells, {
    onMove: (now) => remember(String(now)),
    onLeave(cell) {
      remember("");
      app.shell.currentChanged.disconnect(leave);
      panel.node.append(notice);
      for (const widget of made) widget.dispose();
      app.shell.node.inert = false;
      notebook.activeCellIndex = cell;
      app.shell.fit();
      setTimeout(() => {
        notebook.widgets[cell]?.node.scrollIntoView({ block: "center" });
        app.shell.currentWidget?.activate();
      }, LAID_OUT);
    },
  });
  deck.node.append(notice);
  for (const [i, { output }] of cells.entries()) {
    if (!output?.isConnected) continue;
    made.push(notebook.widgets[i].cloneOutputArea());
    lab.widgets.Widget.attach(made.at(-1), output);
  }
  await notebook.rendermime.latexTypesetter?.typeset(deck.node);
  deck.start(number ?? deck.slideWith(notebook.activeCellIndex));
  app.shell.currentChanged.connect(leave); // a link has opened another notebook
}
