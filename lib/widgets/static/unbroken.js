// Formulas in plain text, which a line should not break in the middle of.

import { h } from "./dom.js";

const TERM = String.raw`(?:[^\s(]{0,30}\([^()]{1,40}\)\S{0,30}|\S{1,30})`;
const FORMULA = new RegExp(String.raw`(?<!\S)${TERM}(?: [=≈<>≤≥] ${TERM})*(?!\S)`, "g");

/**
 * The text in pieces, of which every second is a formula such as P(a | b) or p = 1/9.
 * @param {string} text
 */
export function splitAtFormulas(text) {
  const pieces = [];
  let done = 0;
  for (const { 0: found, index } of text.matchAll(FORMULA)) {
    if (!/ [|=≈<>≤≥] /.test(found)) continue;
    pieces.push(text.slice(done, index), found);
    done = index + found.length;
  }
  return [...pieces, text.slice(done)];
}

/**
 * The text itself is unchanged, so it copies and is read out as before.
 * @param {Element} element
 */
export function keepFormulasWhole(element) {
  for (const node of [...element.childNodes]) {
    if (node instanceof Element && !node.matches(".bc-unbroken, pre, code, math"))
      keepFormulasWhole(node);
    const pieces = node instanceof Text ? splitAtFormulas(node.data) : [];
    if (pieces.length > 1)
      node.replaceWith(
        ...pieces.map((x, i) => (i % 2 ? h("span", { class: "bc-unbroken" }, x) : x)),
      );
  }
}
