// An exercise card. Only HTML rendered from the exercise's own Markdown is set as HTML.

function answerBox({ label, options }, submit) {
  if (!options) {
    const onkeydown = (event) => event.key === "Enter" && submit();
    const box = h("input", { type: "text", autocomplete: "off", spellcheck: "false", onkeydown });
    return {
      element: h("label", { class: "bc-answer" }, label, box),
      get: () => box.value,
      set: (text) => (box.value = text),
    };
  }
  const name = uniqueId();
  const radios = options.map((value) => h("input", { type: "radio", name, value }));
  const choices = radios.map((radio) => h("label", {}, radio, radio.value));
  return {
    element: h(
      "div",
      { class: "bc-answer", role: "radiogroup", "aria-label": label },
      h("span", {}, label),
      ...choices,
    ),
    get: () => radios.find((radio) => radio.checked)?.value ?? "",
    set: (text) => radios.forEach((radio) => (radio.checked = radio.value === text)),
  };
}

const DRAFT_DELAY = 1000;
const MARKS = { right: "✓ ", wrong: "✗ " };

function render({ model, el }) {
  const [question, boxes, help] = ["question", "boxes", "help"].map((name) =>
    h("div", { class: `bc-${name}` }),
  );
  const feedback = h("p", { class: "bc-feedback", role: "status" });
  const { send } = connect(model, { onAnswer: show, onSilence: (text) => say("unclear", text) });
  let parts = [];
  let version = null;

  const typed = () => parts.map((part) => part.get());
  let drafting = null;

  /** What is typed is saved before it is checked. */
  function saveDraft() {
    if (drafting === null) return;
    clearTimeout(drafting);
    drafting = null;
    send({ draft: typed(), version }, "draft");
  }

  function submit() {
    clearTimeout(drafting);
    drafting = null;
    send({ check: typed() });
  }

  const buttons = { check: button("", submit) };
  for (const name of ["hint", "solution", "another", "original", "clear"]) {
    buttons[name] = button("", () => {
      saveDraft();
      send({ [name]: true });
    });
  }
  buttons.check.className = "bc-main";

  function say(status, message) {
    feedback.dataset.status = status;
    feedback.textContent = (MARKS[status] ?? "") + message;
  }

  function show() {
    const state = model.get("state");
    if (state.version !== version) {
      version = state.version;
      question.innerHTML = state.question;
      parts = state.parts.map((part) => answerBox(part, submit));
      parts.forEach((part, i) => part.set(state.answer[i] ?? ""));
      boxes.replaceChildren(...parts.map(({ element }) => element));
    }
    for (const [name, it] of Object.entries(buttons)) {
      it.hidden = !(name in state.buttons);
      it.textContent = state.buttons[name] ?? "";
    }
    help.innerHTML = state.help;
    say(state.status, state.message);
  }

  // A verdict belongs to the answer that was checked, not to one that is being typed.
  boxes.addEventListener("input", () => {
    say("", "");
    drafting ??= setTimeout(saveDraft, DRAFT_DELAY);
  });
  const { id, title } = model.get("state");
  el.append(
    root(
      "bc-card",
      { role: "group", "aria-label": `Exercise: ${title}`, "data-exercise": id },
      question,
      boxes,
      h("div", { class: "bc-bar" }, ...Object.values(buttons)),
      feedback,
      help,
    ),
  );
  model.on("change:state", show);
  show();
}

export default { render };
