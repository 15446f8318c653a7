// An exercise card. Only HTML rendered from the exercise's own Markdown is set as HTML.

import { button, h, onEnter, root, uniqueId } from "./dom.js";
import { connect } from "./queue.js";
import { keepFormulasWhole } from "./unbroken.js";

/** @import { CardState, Part, Render } from "./protocol.d.ts" */

export const DRAFT_DELAY = 1000;
/** @type {Record<string, string>} */
const MARKS = { right: "✓ ", wrong: "✗ " };
/** @type {Map<string, string[]>} what was typed while Python was away, for the card that takes over */
const unheard = new Map();

/**
 * @param {Part} part
 * @param {string} answer
 * @param {() => void} submit
 * @returns {{element: HTMLElement, get: () => string}}
 */
export function answerBox({ label, options }, answer, submit) {
  if (!options) {
    const onkeydown = onEnter(submit);
    const box = h("input", { type: "text", autocomplete: "off", spellcheck: "false", onkeydown });
    box.value = answer;
    return { element: h("label", { class: "bc-answer" }, label, box), get: () => box.value };
  }
  const name = uniqueId();
  const radios = options.map((value) => h("input", { type: "radio", name, value }));
  for (const radio of radios) radio.checked = radio.value === answer;
  return {
    element: h(
      "div",
      { class: "bc-answer", role: "radiogroup", "aria-label": label },
      h("span", {}, label),
      ...radios.map((radio) => h("label", {}, radio, radio.value)),
    ),
    get: () => radios.find((radio) => radio.checked)?.value ?? "",
  };
}

/** @type {Render<CardState>} */
export function render(channel) {
  const [question, boxes, help] = ["question", "boxes", "help"].map((name) =>
    h("div", { class: `bc-${name}` }),
  );
  const feedback = h("p", { class: "bc-feedback", role: "status" });
  const { send, isWaiting } = connect(channel, {
    onDelivery: show,
    onSilence: (text) => say("unclear", text),
  });
  /** @type {ReturnType<typeof answerBox>[]} */
  let parts = [];
  let version = -1;
  let drafting = 0;
  let place = "";

  const typed = () => parts.map((part) => part.get());

  /** What is typed is saved before it is checked. */
  function saveDraft() {
    if (!drafting) return;
    clearTimeout(drafting);
    drafting = 0;
    send({ draft: typed(), version }, "draft");
  }

  function submit() {
    clearTimeout(drafting);
    drafting = 0;
    send({ check: typed() }, "check");
  }

  /** @type {Record<string, HTMLButtonElement>} */
  const buttons = { check: button("", submit) };
  for (const name of ["hint", "solution", "another", "original", "clear"]) {
    buttons[name] = button("", () => {
      saveDraft();
      send({ [name]: true });
    });
  }
  buttons.check.className = "bc-main";

  /**
   * @param {string} status
   * @param {string} message
   */
  function say(status, message) {
    feedback.dataset.status = status;
    feedback.textContent = (MARKS[status] ?? "") + message;
  }

  function show() {
    const { state } = channel;
    if (state.version !== version) {
      unheard.delete(place); // Python has answered, with other numbers or a cleared card
      version = state.version;
      question.innerHTML = state.question;
      keepFormulasWhole(question);
      place = `${state.id} ${state.question}`;
      const answer = unheard.get(place) ?? state.answer;
      parts = state.parts.map((part, i) => answerBox(part, answer[i] ?? "", submit));
      boxes.replaceChildren(...parts.map(({ element }) => element));
      if (unheard.has(place)) drafting = setTimeout(saveDraft);
    }
    if (!(drafting || isWaiting("draft") || isWaiting("check"))) unheard.delete(place);
    for (const [name, it] of Object.entries(buttons)) {
      it.hidden = !(name in state.buttons);
      it.textContent = state.buttons[name] ?? "";
    }
    help.innerHTML = state.help;
    keepFormulasWhole(help);
    const marked = feedback.isConnected && state.status !== feedback.dataset.status;
    if (marked) document.dispatchEvent(new Event("bc-marked")); // for the table of progress
    say(state.status, state.message);
  }

  // A verdict belongs to the answer that was checked, not to one that is being typed.
  boxes.addEventListener("input", () => {
    say("", "");
    unheard.set(place, typed());
    drafting ||= setTimeout(saveDraft, DRAFT_DELAY);
  });
  show();
  const { id, title } = channel.state;
  const element = root(
    "bc-card",
    { role: "group", "aria-label": `Exercise: ${title}`, "data-exercise": id },
    question,
    boxes,
    h("div", { class: "bc-bar" }, ...Object.values(buttons)),
    feedback,
    help,
  );
  // In a presentation, a press forward opens the solution.
  let wanted = 0;
  const steps = {
    count: 1,
    at: () => (isWaiting("step") ? wanted : Number(channel.state.solved)),
    /** @param {number} step */
    go(step) {
      if (step === steps.at()) return;
      wanted = step;
      send({ step }, "step");
    },
  };
  return { element: Object.assign(element, { steps }) };
}
