// The mock exam. Only HTML rendered from the questions' own Markdown is set as HTML.

import { answerBox, DRAFT_DELAY } from "./card.js";
import { h, root, setText } from "./dom.js";
import { connect } from "./queue.js";
import { sectionLink } from "./section.js";

/** @import { ExamPart, ExamState, Render } from "./protocol.d.ts" */

/** @type {Record<string, string>} */
const MARKS = { right: "✓ ", wrong: "✗ ", unclear: "? " };
/** @type {Map<string, [string, number, number, string]>} paper, question, part and text, until
 * Python has them. It outlives the view, so that a restart of the kernel loses nothing. */
const unheard = new Map();

/** @param {string} html */
const prose = (html) => Object.assign(h("div"), { innerHTML: html });

/** @type {Render<ExamState>} */
export function render(channel) {
  const summary = h("p", { class: "bc-score", role: "status", tabindex: -1 });
  const [paper, note] = [h("div"), h("p", { role: "status" })];
  const { send } = connect(channel, { onDelivery: show, onSilence: (text) => setText(note, text) });
  let shown = "";
  let drafting = 0;
  let asked = "";

  /** @param {Record<string, unknown>} request @param {string} [key] */
  function sendTyped(request, key) {
    clearTimeout(drafting);
    drafting = 0;
    const mine = [...unheard.values()].filter(([id]) => id === channel.state.paper);
    const typed = mine.map(([, ...box]) => box);
    return send({ ...request, paper: channel.state.paper, typed }, key);
  }

  function saveSoon() {
    drafting ||= setTimeout(() => sendTyped({}, "draft"), DRAFT_DELAY);
  }

  /** @param {MouseEvent} click */
  function onclick(click) {
    if (click.detail > 1) return; // by now the button may mean something else
    const { paper, marked, caution } = channel.state;
    if (!paper || marked) asked = send({ start: true, paper });
    else asked = sendTyped({ mark: caution ? "anyway" : true });
  }
  const main = h("button", { type: "button", class: "bc-main", onclick });

  /** @param {ExamPart} part @param {number} i @param {number} j */
  function partItem(part, i, j) {
    const [id, { verdict }] = [channel.state.paper, part];
    const key = `${id} ${i} ${j}`;
    const draft = verdict ? undefined : unheard.get(key)?.[3];
    const box = answerBox(part, draft ?? part.answer, () => sendTyped({}, "draft"));
    if (draft !== undefined) saveSoon();
    box.element.addEventListener("input", () => {
      unheard.set(key, [id, i, j, box.get()]);
      saveSoon();
    });
    const item = h("li", {}, prose(part.question), h("div", { class: "bc-boxes" }, box.element));
    if (!verdict) return item;
    for (const input of box.element.querySelectorAll("input")) input.disabled = true;
    const { status, message, solution, section } = verdict;
    const taught = h("p", {}, "Taught in ", sectionLink(channel, section));
    const worked = h("details", {}, h("summary", {}, "Worked solution"), prose(solution), taught);
    worked.open = status === "wrong" || status === "unclear";
    const said = (MARKS[status] ?? "") + message;
    item.append(h("p", { class: "bc-feedback", "data-status": status }, said), worked);
    return item;
  }

  /** @param {ExamState["questions"][number]} question @param {number} i */
  function questionCard({ title, story, score, parts }, i) {
    const name = `Question ${i + 1}: ${title}`;
    return h(
      "div",
      { class: "bc-card", role: "group", "aria-label": name },
      h("p", { class: "bc-title" }, h("b", {}, name), h("span", {}, score)),
      prose(story),
      h("ol", { class: "bc-parts" }, ...parts.map((part, j) => partItem(part, i, j))),
    );
  }

  function show() {
    const { state } = channel;
    for (const [key, [id, i, j, text]] of unheard) {
      if (id === state.paper && state.questions[i]?.parts[j]?.answer === text) unheard.delete(key);
    }
    const changed = shown !== `${state.paper} ${state.marked}`;
    if (changed) paper.replaceChildren(...state.questions.map(questionCard));
    shown = `${state.paper} ${state.marked}`;
    setText(summary, state.summary);
    setText(note, state.trouble || state.caution);
    const unmarked = state.caution ? "Mark it anyway" : "Mark my paper";
    setText(main, state.marked ? "Start a new paper" : state.paper ? unmarked : "Start the exam");
    if (changed && asked === channel.answered && asked) {
      summary.focus({ preventScroll: true });
      summary.scrollIntoView({ block: "nearest" });
    }
  }

  show();
  return {
    element: root("bc-exam", {}, summary, paper, h("div", { class: "bc-bar" }, main), note),
  };
}
