// An explorer: presets, controls, the picture and its summary.

function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function render({ model, el }) {
  const spec = model.get("spec");
  const summary = h("p", { class: "bc-summary", "aria-live": "polite" });
  const { send, isWaiting, heard } = connect(model, { onAnswer: show, onSilence: (text) => say(text, true) });

  const controls = spec.controls.map((control) => {
    const built = BUILDERS[control.kind](control, send);
    built.element.dataset.control = control.name;
    return { name: control.name, ...built };
  });
  // Buttons that follow one another share a place in the grid.
  const cells = [];
  for (const { element } of controls) {
    if (element.matches(".bc-press") && cells.at(-1)?.matches(".bc-press")) cells.at(-1).append(...element.children);
    else cells.push(element);
  }
  const presets = spec.presets.map((preset) => button(preset, () => send({ preset })));
  const reveal = button("", () => send({ reveal: model.get("state").covered }));
  reveal.className = "bc-reveal";

  let saving = null;
  const formats = spec.formats.map((kind) =>
    button(kind.toUpperCase(), () => {
      saving = send({ save: kind });
      save.open = false;
    }),
  );
  const save = h("details", { class: "bc-save" }, h("summary", {}, "Save"), h("div", {}, ...formats));
  model.on("msg:custom", (message, buffers) => {
    if (message.id === saving) download(message.download, buffers[0]);
    if ("progress" in message) {
      heard();
      Object.assign(bar, { hidden: message.progress >= 1, value: message.progress });
    }
  });

  const view = picture(model, send);
  const bar = h("progress", { hidden: "", "aria-label": "Working" });
  view.element.append(bar);

  function say(text, isProblem) {
    if (summary.textContent !== text) summary.textContent = text;
    summary.classList.toggle("bc-problem", isProblem);
  }

  function show() {
    const state = model.get("state");
    for (const control of controls) control.show(state.values[control.name], isWaiting(control.name));
    presets.forEach((it, i) => it.setAttribute("aria-pressed", spec.presets[i] === state.preset));
    reveal.textContent = state.covered ? "Reveal" : "Hide";
    reveal.classList.toggle("bc-main", state.covered);
    say(state.error || state.summary, Boolean(state.error));
    bar.hidden = true;
    view.show(state);
  }

  const tools = h("span", { class: "bc-tools" }, reveal, button("Reset", () => send({ reset: true })), save);
  el.append(
    root(
      "bc-explorer",
      { role: "group", "aria-label": `Explorer: ${spec.name}`, "data-explorer": spec.name, style: `--aspect: ${spec.aspect}` },
      h("div", { class: "bc-bar" }, ...presets, tools),
      h("div", { class: "bc-controls" }, ...cells),
      view.element,
      summary,
    ),
  );
  model.on("change:state", show);
  show();
  return view.close;
}

export default { render };
