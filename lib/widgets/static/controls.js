// A builder for each kind of control in controls.py. Each returns its element and a way to show
// a value in it.

/** A box that sends its text on Enter or on leaving, and is not overwritten while being edited. */
function numberBox(label, commit) {
  let editing = false;
  function finish() {
    if (editing) commit(box.value);
    editing = false;
  }
  const box = h("input", {
    type: "text",
    "aria-label": label,
    autocomplete: "off",
    spellcheck: "false",
    oninput: () => (editing = true),
    onblur: finish,
    onkeydown: (event) => event.key === "Enter" && finish(),
  });
  return { box, show: (text) => editing || (box.value = text) };
}

const BUILDERS = {
  slider({ name, label, stops }, send) {
    const range = h("input", {
      type: "range",
      id: uniqueId(),
      min: 0,
      max: stops.length - 1,
      oninput: () => send({ set: name, value: stops[range.value] }, name),
    });
    const number = numberBox(`${label}, as a number`, (value) => send({ set: name, value }, name));
    return {
      element: h("div", { class: "bc-slider" }, h("label", { for: range.id }, label), range, number.box),
      show({ position, text }, moving) {
        number.show(text);
        range.setAttribute("aria-valuetext", text);
        if (!moving) range.value = position;
      },
    };
  },

  switch({ name, label }, send) {
    const onchange = () => send({ set: name, value: box.checked }, name);
    const box = h("input", { type: "checkbox", onchange });
    return {
      element: h("label", { class: "bc-switch" }, box, label),
      show: (on, moving) => moving || (box.checked = on),
    };
  },

  menu({ name, label, options }, send) {
    const onchange = () => send({ set: name, value: menu.value }, name);
    const entries = options.map((value) => h("option", { value }, value));
    const menu = h("select", { id: uniqueId(), onchange }, ...entries);
    return {
      element: h("div", { class: "bc-menu" }, h("label", { for: menu.id }, label), menu),
      show: (value, moving) => moving || (menu.value = value),
    };
  },

  button({ name, label }, send) {
    const element = h("div", { class: "bc-press" }, button(label, () => send({ press: name })));
    return { element, show() {} };
  },

  observations({ name, label, variables }, send) {
    let observed = [];
    const options = (texts, first) => texts.map((text, i) => h("option", { value: first + i }, text));
    const variable = h("select", { id: uniqueId(), onchange: fill }, ...options(variables.map(([text]) => text), 0));
    const onchange = () => send({ set: name, cell: [Number(variable.value)], value: Number(state.value) });
    const state = h("select", { "aria-label": `${label}: its state`, onchange });
    function fill() {
      if (state.dataset.of !== variable.value) {
        state.replaceChildren(...options(["not observed", ...variables[variable.value][1]], -1));
        state.dataset.of = variable.value;
      }
      state.value = observed[variable.value];
    }
    return {
      element: h("div", { class: "bc-observations" }, h("label", { for: variable.id }, label), variable, state),
      show(positions) {
        observed = positions;
        fill();
      },
    };
  },

  grid({ name, label, rows, columns }, send) {
    const cells = rows.map((row, i) =>
      columns.map((column, j) =>
        numberBox(`${row}, ${column}`, (value) => send({ set: name, cell: [i, j], value })),
      ),
    );
    const heads = [label, ...columns].map((text) => h("th", { scope: "col" }, text));
    const lines = rows.map((row, i) =>
      h("tr", {}, h("th", { scope: "row" }, row), ...cells[i].map(({ box }) => h("td", {}, box))),
    );
    const style = `grid-row: span ${rows.length + 1}`;
    return {
      element: h("div", { class: "bc-grid", style }, h("table", {}, h("tr", {}, ...heads), ...lines)),
      show: (values) => cells.forEach((row, i) => row.forEach((cell, j) => cell.show(values[i][j]))),
    };
  },
};
