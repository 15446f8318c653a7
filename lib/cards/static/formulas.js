// The formula sheet. Python has typeset its formulas, from the course's own text.

import { button, h, root } from "../../widgets/static/dom.js";

/** @import { Render } from "../../widgets/static/protocol.d.ts" */

const TITLE = "Bayesian decision theory: formulas";

/** @type {Render<unknown, {topics: [string, [string, string][]][], styles: string}>} */
export function render({ fixed }) {
  const topics = fixed.topics.map(([topic, rows]) => {
    const lines = rows.map(([name, innerHTML]) =>
      h("div", {}, h("dt", {}, name), Object.assign(h("dd"), { innerHTML })),
    );
    return h("div", {}, h("p", {}, topic), h("dl", {}, ...lines));
  });
  const sheet = h("div", { class: "bc-sheet" }, ...topics);
  const frame = h("iframe", { title: TITLE, "aria-hidden": "true", tabindex: -1 });

  /** In a page of its own, or the whole notebook would be printed. */
  function print() {
    const page = frame.contentDocument;
    if (!page) return;
    const styles = `@page { margin: 12mm } ${fixed.styles}`;
    page.head.replaceChildren(h("title", {}, TITLE), h("style", {}, styles));
    page.body.className = "bc-printed";
    page.body.replaceChildren(h("h1", {}, TITLE), sheet.cloneNode(true));
    frame.contentWindow?.print();
  }

  const bar = h("div", { class: "bc-bar" }, button("Print", print));
  return { element: root("bc-formulas", {}, bar, sheet, frame) };
}
