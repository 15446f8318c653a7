// The speaker's notes, in a window of their own. It follows the slides, and prints as a plan.

import { make } from "./slides.js";

/** @import { Slide } from "./types.d.ts" */

/** @param {number} minutes */
const clock = (minutes) =>
  `${Math.floor(minutes)}:${String(Math.round(60 * (minutes % 1))).padStart(2, "0")}`;

/**
 * @param {Slide[]} slides
 * @param {(number: number) => void} jump
 * @param {(event: KeyboardEvent) => void} onKey a clicker's keys go to whichever window is in front
 */
export function openPlan(slides, jump, onKey) {
  const other = window.open("", "bayes-course-notes", "popup,width=820,height=700");
  if (!other) return undefined;
  let minutes = 0;
  const rows = slides.map((slide, i) => {
    const title = make("button", "", `${i + 1}. ${slide.name}`);
    title.onclick = () => jump(i);
    const notes = slide.notes.map((paragraph) => paragraph.cloneNode(true));
    const start = make("td", "", clock(minutes));
    minutes += slide.minutes;
    return make("tr", "", start, make("th", "", title), make("td", "", ...notes));
  });
  const heads = ["Start", "Slide", "Notes"].map((text) => make("th", "", text));
  const print = make("button", "bc-print", "Print this plan");
  print.onclick = () => other.print();
  const style = Object.assign(make("link", ""), {
    rel: "stylesheet",
    href: new URL("plan.css", import.meta.url).href,
  });
  other.document.head.replaceChildren(make("title", "", `Plan: ${slides[0].name}`), style);
  other.document.body.replaceChildren(
    make("header", "", make("h1", "", slides[0].name), `${minutes} minutes`, print),
    make("table", "", make("thead", "", make("tr", "", ...heads)), make("tbody", "", ...rows)),
  );
  other.document.documentElement.lang = "en";
  other.onkeydown = onKey;
  addEventListener("pagehide", () => other.close()); // after a reload it could no longer follow
  return {
    /** @param {number} number */
    follow(number) {
      for (const [i, row] of rows.entries()) row.classList.toggle("bc-now", i === number);
      rows[number].scrollIntoView({ block: "center" });
    },
    close: () => other.close(),
  };
}
