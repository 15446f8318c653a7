// A box for a number or a name.

import { h, onEnter } from "./dom.js";

/**
 * A box that sends its text on Enter or on leaving, and is not overwritten while being edited.
 * @param {string} label
 * @param {(text: string) => void} commit
 */
export function textBox(label, commit) {
  let editing = false;
  function finish() {
    if (editing) commit(box.value);
    editing = false;
  }
  const box = h("input", {
    type: "text",
    "aria-label": label,
    autocomplete: "off",
    spellcheck: "false",
    oninput() {
      editing = true;
    },
    onfocus() {
      box.select(); // so that typing replaces the value
    },
    onblur: finish,
    onkeydown: onEnter(finish),
  });
  return {
    box,
    /** @param {string} text */
    show(text) {
      if (!editing && box.value !== text) box.value = text;
    },
  };
}
