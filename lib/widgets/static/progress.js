// The table of solved exercises.

function render({ model, el }) {
  const body = h("tbody");
  const note = h("span", { role: "status" });
  const { send } = connect(model, { onAnswer: show, onSilence: (text) => (note.textContent = text) });

  function show() {
    const row = (cells) => h("tr", {}, ...cells.map((text) => h("td", {}, text)));
    body.replaceChildren(...model.get("state").rows.map(row));
    note.textContent = "";
  }

  const heads = ["Notebook", "Solved", "Next exercise"].map((text) => h("th", { scope: "col" }, text));
  const table = h("table", {}, h("thead", {}, h("tr", {}, ...heads)), body);
  el.append(root("bc-progress", {}, table, h("div", { class: "bc-bar" }, button("Update", () => send({})), note)));
  show();

  // The table is made when its notebook opens, before the cards above it are answered.
  const sight = new IntersectionObserver((seen) => seen.at(-1).isIntersecting && send({}, "seen"));
  sight.observe(table);
  return () => sight.disconnect();
}

export default { render };
