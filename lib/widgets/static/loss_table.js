// A table of losses whose names can be typed over. The other side is loss_table.py.

import { textBox } from "./box.js";
import { button, h, setAttribute, setText } from "./dom.js";

/** @import { Send, Spec, Values } from "./protocol.d.ts" */

const NAMES = -1; // the row, and the column, that holds them
const HINT = "Type over any name or loss. A negative loss is a gain.";

/**
 * @param {Spec<"losses">} spec
 * @param {Send} send
 */
export function lossTable({ name, fewest, most }, send) {
  const table = h("table");
  const hint = h("p", {}, HINT);
  /** @type {((value: Values["losses"]) => void)[]} */
  let updates = [];
  let shape = "";

  /**
   * @param {number[]} cell
   * @param {(value: Values["losses"]) => [text: string, label: string]} read
   */
  function field(cell, read) {
    const { box, show } = textBox("", (value) => send({ set: name, cell, value }));
    updates.push((value) => {
      const [text, label] = read(value);
      show(text);
      setAttribute(box, "aria-label", label);
    });
    return box;
  }

  /**
   * A name, and a button that removes its row or column.
   * @param {"actions" | "classes"} side
   * @param {number} k
   * @param {number} count
   */
  function heading(side, k, count) {
    const [kind, cell] = side === "actions" ? ["action", [k, NAMES]] : ["class", [NAMES, k]];
    const box = field(cell, (value) => [value[side][k], `Name of ${kind} ${k + 1}`]);
    const remove = button("×", () => send({ set: name, cell, value: null }));
    updates.push((value) => {
      remove.title = `Remove ${value[side][k]}`;
      setAttribute(remove, "aria-label", remove.title);
    });
    const scope = side === "actions" ? "row" : "col";
    return h("th", { scope }, h("div", {}, box, count > fewest ? remove : ""));
  }

  /**
   * @param {number} actions
   * @param {number} classes
   */
  function build(actions, classes) {
    /** @type {<T>(length: number, make: (k: number) => T) => T[]} */
    const times = (length, make) => Array.from({ length }, (_, k) => make(k));
    /** @type {(i: number, j: number) => HTMLElement} */
    const loss = (i, j) =>
      h(
        "td",
        {},
        field([i, j], (x) => [x.losses[i][j], `Loss of ${x.actions[i]}, if ${x.classes[j]}`]),
      );
    /** @type {(text: string, cell: number[], count: number) => HTMLElement} */
    const adder = (text, cell, count) =>
      Object.assign(
        button(text, () => send({ set: name, cell, value: "" })),
        { disabled: count >= most },
      );
    const worked = table.contains(document.activeElement) || foot.contains(document.activeElement);
    const [grew, widened] = [actions, classes].map((n, k) => n > Number(shape.split(" ")[k]));
    updates = [];
    const corner = h("th", { scope: "col" }, "Action ↓, truth →");
    const top = times(classes, (j) => heading("classes", j, classes));
    const left = times(actions, (i) => heading("actions", i, actions));
    table.replaceChildren(
      h("tr", {}, corner, ...top),
      ...left.map((first, i) => h("tr", {}, first, ...times(classes, (j) => loss(i, j)))),
    );
    foot.replaceChildren(
      adder("Add an action", [actions, NAMES], actions),
      adder("Add a class", [NAMES, classes], classes),
      hint,
    );
    // The button that was pressed is gone. A new name is the next thing to type.
    const next = grew ? left.at(-1) : widened ? top.at(-1) : left[0];
    return worked ? next?.querySelector("input") : null;
  }

  const foot = h("div", { class: "bc-bar" });
  return {
    element: h("div", { class: "bc-losses" }, h("div", {}, table), foot),
    /** Under a long table, the summary is off the screen. @param {string} error */
    warn(error) {
      setText(hint, error || HINT);
      hint.classList.toggle("bc-problem", Boolean(error));
    },
    /** @param {Values["losses"]} value */
    show(value) {
      const now = `${value.actions.length} ${value.classes.length}`;
      const next = now === shape ? null : build(value.actions.length, value.classes.length);
      shape = now;
      for (const update of updates) update(value);
      next?.focus({ preventScroll: true });
    },
  };
}
