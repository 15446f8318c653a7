// The speaker's notes, in a window of their own. It follows the slides, and prints as a plan.

import { make } from "./slides.js";

/** @import { Slide } from "./types.d.ts" */

/** @param {number} seconds */
const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * @param {Slide[]} slides
 * @param {(number: number) => void} jump
 * @param {(event: KeyboardEvent) => void} onKey a clicker's keys go to whichever window is in front
 */
export function openPlan(slides, jump, onKey) {
  const other = window.open("", "bayes-course-notes", "popup,width=820,height=700");
  if (!other) return undefined;
  let seconds = 0;
  const rows = slides.map((slide, i) => {
    const title = make("button", "", `${i + 1}. ${slide.name}`);
    title.onclick = () => jump(i);
    const notes = slide.notes.map((paragraph) => paragraph.cloneNode(true));
    const start = make("td", "", clock(Math.round(seconds)));
    seconds += slide.seconds;
    return make("tr", "", start, make("th", "", title), make("td", "", ...notes));
  });
  const heads = ["Start", "Slide", "Notes"].map((text) => make("th", "", text));
  const print = make("button", "bc-print", "Print this plan");
  print.onclick = () => other.print();
  const style = Object.assign(make("link", ""), {
    rel: "stylesheet",
    href: new URL("plan.css", import.meta.url).href,
  });
  const lender = Object.assign(other.document.createElement("script"), {
    src: new URL("lend.js", import.meta.url).href,
  });
  const advice = Object.assign(make("p", ""), { role: "status" });
  const length = `${Math.round(seconds / 6) / 10} minutes`;
  other.document.head.replaceChildren(make("title", "", `Plan: ${slides[0].name}`), style, lender);
  other.document.body.replaceChildren(
    make("header", "", make("h1", "", slides[0].name), length, print, advice),
    make("table", "", make("thead", "", make("tr", "", ...heads)), make("tbody", "", ...rows)),
  );
  other.document.documentElement.lang = "en";
  other.onkeydown = onKey;
  addEventListener("pagehide", () => other.close()); // after a reload it could no longer follow
  const scroll = () => rows.find((row) => row.matches(".bc-now"))?.scrollIntoView();
  style.onload = other.onresize = scroll; // each moves the rows
  return {
    /** @param {number} number */
    follow(number) {
      for (const [i, row] of rows.entries()) row.classList.toggle("bc-now", i === number);
      advice.textContent = "";
      scroll();
    },
    /** Lend the slides' window the press that was just made in this one. */
    lend: () => other.dispatchEvent(new Event("bc-lend")),
    /** @param {string} text */
    advise: (text) => advice.replaceChildren(text),
    /** Bring it to the front, and say whether it is still open. */
    raise() {
      other.focus();
      return !other.closed && other.document === rows[0].ownerDocument;
    },
    close: () => other.close(),
  };
}
