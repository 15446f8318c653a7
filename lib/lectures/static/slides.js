// Cuts a notebook's cells into slides. docs/lectures.md has the rules.

import { secondsOf } from "./notes.js";

/** @import { Cell, Slide } from "./types.d.ts" */

const ONE_CALL = /^(#.*\n)*([A-Z]\w*|exercise|demo|vote|progress|review)\(.*(\n[ )].*)*\s*$/;

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @param {Cell} cell */
const isLabelled = (cell) => cell.kind === "text" && secondsOf(cell.source) !== undefined;

/** @param {Cell} cell */
const isNotes = (cell) => isLabelled(cell) || (cell.kind === "text" && cell.slideType === "notes");

/** A notebook with speaker's notes is a lecture, and shows no code. @param {Cell[]} cells */
export const isLecture = (cells) => cells.some(isLabelled);

/** @param {Cell[]} cells @returns {Slide[]} */
export function slidesOf(cells) {
  const lecture = isLecture(cells);
  /** @type {Slide[]} */
  const slides = [];

  /** @param {number} cell @param {Element} [heading] without one, the last goes on */
  function begin(cell, heading) {
    for (const link of heading?.querySelectorAll("a") ?? []) if (link.text === "¶") link.remove();
    const title = /** @type {HTMLElement} */ (
      heading ?? slides.at(-1)?.title.cloneNode(true) ?? make("h2", "")
    );
    const body = make("div", "bc-slide-body");
    const node = make("section", "bc-slide", title, body);
    const name = title.textContent?.trim() || `Slide ${slides.length + 1}`;
    slides.push({ title, name, cell, node, body, blocks: [], notes: [], seconds: 0 });
  }

  /** @param {number} cell @param {Element} content */
  function add(cell, content) {
    if (!slides.length) begin(cell);
    const [slide, node] = [slides[slides.length - 1], make("div", "bc-block", content)];
    const aligned = node.textContent?.includes("\\begin{align") || node.querySelector(".aligned");
    if (lecture && aligned) node.dataset.derivation = "";
    slide.blocks.push({ node, cell });
    slide.body.append(node);
  }

  for (const [i, cell] of cells.entries()) {
    const parts = /** @type {HTMLElement[]} */ ([...cell.body.children]);
    const breaks = cell.slideType === "slide" || cell.slideType === "subslide";
    if (cell.slideType === "skip") continue;
    if (isNotes(cell)) {
      const slide = slides.at(-1);
      slide?.notes.push(...parts);
      if (slide) slide.seconds += secondsOf(cell.source) ?? 0;
      continue;
    }
    if (breaks && !parts[0]?.matches("h1, h2, h3")) begin(i);
    if (cell.kind === "text") {
      for (const part of parts) (part.matches("h1, h2, h3") ? begin : add)(i, part);
    } else {
      if (!(lecture || cell.folded || ONE_CALL.test(cell.source))) add(i, cell.body);
      if (cell.output) add(i, cell.output);
    }
  }
  if (!slides.length) begin(0);
  return slides;
}
