// A table of any length, one page at a time. Python sorts and filters it.

import { button, download, h, root, setAttribute, setText } from "../../widgets/static/dom.js";
import { connect } from "../../widgets/static/queue.js";

/** @import { Render } from "../../widgets/static/protocol.d.ts" */
/** @import { ListingFixed, ListingState } from "./states.d.ts" */

/** @type {Render<ListingState, ListingFixed>} */
export function render(channel) {
  const { title, columns, filters } = channel.fixed;
  const caption = h("p", { class: "bc-caption" });
  const place = h("span", { role: "status" });
  const { send } = connect(channel, {
    onDelivery: show,
    onSilence: (text) => setText(caption, text),
  });
  let asked = ""; // so that another view of this table does not download the file too
  channel.onMessage((message, data) => {
    if ("download" in message && message.id === asked && data) download(message.download, data);
  });

  const menus = filters.map(([label, options]) => {
    /** @type {() => unknown} */
    const onchange = () => send({ filter: label, option: menu.selectedIndex });
    const entries = options.map((text) => h("option", {}, text));
    const menu = h("select", { "aria-label": label, onchange }, ...entries);
    return menu;
  });
  /** @param {number} j */
  const aligned = (j) => ({ class: columns[j][1] ? "bc-number" : "" });
  const heads = columns.map(([name], j) =>
    h(
      "th",
      { scope: "col", ...aligned(j) },
      button(name, () => send({ sort: j })),
    ),
  );
  const body = h("tbody");
  const [back, on] = [-1, 1].map((turn) =>
    button(turn < 0 ? "Previous" : "Next", () => send({ turn })),
  );
  const save = button("Download CSV", () => {
    asked = send({ download: true });
  });

  function show() {
    const { state } = channel;
    setText(caption, state.caption);
    setText(place, state.place);
    for (const [i, menu] of menus.entries()) menu.selectedIndex = state.chosen[i];
    for (const [j, head] of heads.entries()) {
      const way = state.order?.[1] ? "descending" : "ascending";
      setAttribute(head, "aria-sort", state.order?.[0] === j ? way : "none");
    }
    body.replaceChildren(
      ...state.rows.map((row) => h("tr", {}, ...row.map((text, j) => h("td", aligned(j), text)))),
    );
    back.disabled = state.page === 0;
    on.disabled = state.page + 1 >= state.pages;
  }

  show();
  const fields = menus.map((menu, i) =>
    h("label", { class: "bc-field" }, h("span", {}, filters[i][0]), menu),
  );
  const table = h("table", {}, h("thead", {}, h("tr", {}, ...heads)), body);
  return {
    element: root(
      "bc-card bc-listing",
      { role: "group", "aria-label": title, "data-listing": title },
      caption,
      h("div", { class: "bc-fields" }, ...fields, save),
      h("div", { class: "bc-bar bc-pages" }, back, on, place),
      h("div", { class: "bc-rows" }, table),
    ),
  };
}
