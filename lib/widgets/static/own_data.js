// The form for a student's own file. Whatever comes from the file is shown as text.

const asBase64 = (file) =>
  new Promise((done) => {
    const reader = new FileReader();
    reader.onload = () => done(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.readAsDataURL(file);
  });

function render({ model, el }) {
  const message = h("p", { class: "bc-feedback", role: "status" });
  const { send } = connect(model, { onAnswer: show, onSilence: (text) => say(`Still working. ${text}`) });
  const onkeydown = (event) => event.key === "Enter" && read();
  const box = (attributes) => h("input", { type: "text", spellcheck: "false", onkeydown, ...attributes });
  const labelled = (text, input) => h("label", { class: "bc-answer" }, text, input);
  const [path, menus] = [box({ style: "width: 300px" }), h("div", { class: "bc-boxes" })];
  const fields = model.get("state").fields.map(([name, label, value]) => labelled(label, box({ name, value })));

  function say(text, failed = false) {
    message.textContent = text;
    message.dataset.status = failed ? "wrong" : "";
  }

  function read(upload = {}) {
    const values = Object.fromEntries([...form.querySelectorAll("[name]")].map((it) => [it.name, it.value]));
    say("Reading…");
    send({ path: path.value, values, ...upload });
  }

  async function onchange() {
    const [file, { limit }] = [chooser.files[0], model.get("state")];
    if (file?.size > limit * 1e6) say(`${file.name} is over ${limit} MB, the limit for uploads. Give its path.`, true);
    else if (file) read({ upload: file.name, data: await asBase64(file) });
    chooser.value = "";
  }
  const chooser = h("input", { type: "file", hidden: "", onchange });

  function show() {
    const state = model.get("state");
    const focused = menus.contains(document.activeElement) && document.activeElement.name;
    Object.assign(path, { value: state.path, placeholder: state.uploaded });
    menus.replaceChildren(
      ...state.menus.map(([name, label, options, chosen]) => {
        const menu = h("select", { name, onchange: () => read() }, ...options.map((value) => h("option", { value }, value)));
        menu.value = chosen;
        return labelled(label, menu);
      }),
    );
    if (focused) menus.querySelector(`[name="${focused}"]`)?.focus();
    say(state.message, state.failed);
  }

  const buttons = h("div", { class: "bc-bar" }, button("Read", () => read()), button("Upload…", () => chooser.click()), chooser);
  const form = root(
    "bc-card",
    { role: "group", "aria-label": "Your own data", "data-own-data": "" },
    h("div", { class: "bc-boxes" }, labelled("Path", path), buttons),
    h("details", {}, h("summary", {}, "If the file is unclear"), h("div", { class: "bc-boxes" }, ...fields)),
    message,
    menus,
  );
  el.append(form);
  show();
}

export default { render };
