// The table of solved exercises.

import { button, h, root } from "./dom.js";
import { connect, UNPROMPTED } from "./queue.js";

/** @import { ProgressState, Render } from "./protocol.d.ts" */

const HEADS = ["Notebook", "Solved", "Next exercise"];

/** @param {string} name which may then wrap after an underscore */
const breakable = (name) => name.split(/(?<=_)/).flatMap((part) => [part, h("wbr")]);

/** @type {Render<ProgressState>} */
export function render(channel) {
  const body = h("tbody");
  const note = h("span", { role: "status" });
  const { send } = connect(channel, {
    onDelivery: show,
    onSilence: (text) => note.replaceChildren(text),
  });

  function show() {
    const rows = channel.state.rows.map((cells) =>
      cells.map((text) => h("td", {}, ...breakable(text))),
    );
    body.replaceChildren(...rows.map((cells) => h("tr", {}, ...cells)));
    note.textContent = "";
  }

  const heads = HEADS.map((text) => h("th", { scope: "col" }, text));
  const table = h("table", {}, h("thead", {}, h("tr", {}, ...heads)), body);
  const update = button("Update", () => send({}));
  show();

  // The table is made when its notebook opens, before the cards above it are answered.
  const sight = new IntersectionObserver(
    (seen) => seen.at(-1)?.isIntersecting && send({}, UNPROMPTED),
  );
  sight.observe(table);
  return {
    element: root("bc-progress", {}, table, h("div", { class: "bc-bar" }, update, note)),
    close: () => sight.disconnect(),
  };
}
