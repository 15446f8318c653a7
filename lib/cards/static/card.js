// An exercise card. Only HTML rendered from the exercise's own Markdown is set as HTML.

import { DRAFT_DELAY, Unsaved } from "../../progress/static/unsaved.js";
import { button, h, onEnter, root, setText, uniqueId } from "../../widgets/static/dom.js";
import { connect } from "../../widgets/static/queue.js";
import { keepFormulasWhole } from "../../widgets/static/unbroken.js";
import { whenChanged } from "./answer_bar.js";

/** @import { Render } from "../../widgets/static/protocol.d.ts" */
/** @import { CardState, Part } from "./states.d.ts" */

/** @type {Record<string, string>} */
const MARKS = { right: "✓ ", wrong: "✗ " };

/**
 * @param {Part} part
 * @param {string} answer
 * @param {() => void} submit
 * @returns {{element: HTMLElement, get: () => string, set: (answer: string) => void}}
 */
export function answerBox({ label, options }, answer, submit) {
  if (!options) {
    const onkeydown = onEnter(submit);
    const box = h("input", { type: "text", autocomplete: "off", spellcheck: "false", onkeydown });
    /** @param {string} text */
    function set(text) {
      if (box.value !== text) box.value = text;
    }
    set(answer);
    return { element: h("label", { class: "bc-answer" }, label, box), get: () => box.value, set };
  }
  const name = uniqueId();
  const radios = options.map((value) => h("input", { type: "radio", name, value }));
  /** @param {string} option */
  function set(option) {
    for (const radio of radios) radio.checked = radio.value === option;
  }
  set(answer);
  return {
    set,
    element: h(
      "div",
      { class: "bc-answer", role: "radiogroup", "aria-label": label },
      h("span", {}, label),
      ...radios.map((radio) => h("label", {}, radio, radio.value)),
    ),
    get: () => radios.find((radio) => radio.checked)?.value ?? "",
  };
}

/** The student's function from the web or another copy, which a notebook's cell does not hold. */
function writtenElsewhere() {
  const code = h("pre");
  const copy = button("Copy it", async () => {
    getSelection()?.selectAllChildren(code);
    await navigator.clipboard?.writeText(code.textContent ?? "");
    if (navigator.clipboard) setText(copy, "Copied ✓");
  });
  const advice =
    "You wrote this newer version elsewhere. To go on with it, paste it over the function above.";
  const bar = h("div", { class: "bc-bar" }, copy);
  const element = h("div", { class: "bc-code" }, h("span", {}, advice), code, bar);
  return {
    element,
    /** @param {string} text */
    show(text) {
      element.hidden = !text;
      setText(code, text);
    },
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
  const unsaved = new Unsaved();
  const elsewhere = writtenElsewhere();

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
      version = state.version;
      question.innerHTML = state.question;
      keepFormulasWhole(question);
      parts = state.parts.map((part, i) => answerBox(part, state.answer[i] ?? "", submit));
      boxes.replaceChildren(...parts.map(({ element }) => element));
    }
    if (!(drafting || ["draft", "check", "unsaved"].some(isWaiting))) {
      for (const [i, part] of parts.entries()) part.set(state.answer[i] ?? "");
      if (state.saved) unsaved.forget();
    }
    elsewhere.show(state.elsewhere);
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
    unsaved.keep(channel.state.slot, typed());
    drafting ||= setTimeout(saveDraft, DRAFT_DELAY);
  });
  boxes.addEventListener("focusout", saveDraft);
  show();
  const left = unsaved.leftIn([channel.state.slot]);
  if (left) send(left, "unsaved");
  const { id, title } = channel.state;
  const element = root(
    "bc-card",
    { role: "group", "aria-label": `Exercise: ${title}`, "data-exercise": id },
    question,
    boxes,
    h("div", { class: "bc-bar" }, ...Object.values(buttons)),
    feedback,
    elsewhere.element,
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
  return { element: Object.assign(element, { steps }), close: whenChanged(send) };
}
