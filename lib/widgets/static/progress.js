// What has been solved, the mistakes that recur, and what comes next.

import { button, h, root } from "./dom.js";
import { connect, UNPROMPTED } from "./queue.js";
import { sectionLink } from "./section.js";

/** @import { Linked, ProgressState, Render } from "./protocol.d.ts" */

const HEADS = ["Notebook", "Solved alone", "With help", "Next exercise"];

/** @type {Render<ProgressState>} */
export function render(channel) {
  const [summary, mistakes, body] = [h("p"), h("div"), h("tbody")];
  const note = h("span", { role: "status" });
  const { send } = connect(channel, {
    onDelivery: show,
    onSilence: (text) => note.replaceChildren(text),
  });
  let shown = "";

  /** @param {Linked} linked */
  const link = ({ text, section }) => sectionLink(channel, section, text);

  /** @param {ProgressState["rows"][number]} row */
  function notebookRow({ notebook, alone, helped, of, next }) {
    const share = (/** @type {number} */ n) => h("span", { style: `width: ${(100 * n) / of}%` });
    const bar = h("span", { class: "bc-solved" }, share(alone), share(helped));
    return h(
      "tr",
      {},
      h("td", {}, link(notebook)),
      h("td", {}, bar, `${alone} of ${of}`),
      h("td", {}, helped ? String(helped) : ""),
      h("td", {}, next ? link(next) : "all done"),
    );
  }

  /** @param {ProgressState["mistakes"][number]} mistake */
  function mistakeItem({ name, count, exercises }) {
    const links = exercises.flatMap((it, i) => [i ? "; " : "", link(it)]);
    return h("li", {}, h("b", {}, name), `, ${count}. See: `, ...links);
  }

  function show() {
    const { state } = channel;
    note.textContent = state.warning;
    if (shown === JSON.stringify(state)) return; // a link may be under the pointer, or have the focus
    shown = JSON.stringify(state);
    summary.textContent = state.summary;
    const list = h("ul", {}, ...state.mistakes.map(mistakeItem));
    mistakes.replaceChildren(h("p", {}, "Mistakes that you have made more than once:"), list);
    mistakes.hidden = !state.mistakes.length;
    body.replaceChildren(...state.rows.map(notebookRow));
  }

  const heads = HEADS.map((text) => h("th", { scope: "col" }, text));
  const table = h("table", {}, h("thead", {}, h("tr", {}, ...heads)), body);
  const update = button("Update", () => send({}));
  const bar = h("div", { class: "bc-bar" }, update, note);
  const element = root("bc-progress", {}, summary, mistakes, table, bar);
  show();

  // The table is made when its notebook opens, before the cards above it are answered.
  let inSight = false;
  const refresh = () => inSight && send({}, UNPROMPTED);
  const sight = new IntersectionObserver((seen) => {
    inSight = Boolean(seen.at(-1)?.isIntersecting);
    refresh();
  });
  sight.observe(element);
  document.addEventListener("bc-marked", refresh);
  return {
    element,
    close() {
      sight.disconnect();
      document.removeEventListener("bc-marked", refresh);
    },
  };
}
