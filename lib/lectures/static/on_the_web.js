// Presents a lecture's page of the web edition.

import { Deck } from "./deck.js";

const cells = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("main > [data-kind]")]);
const deck = new Deck(
  cells.map((node) => ({
    kind: node.dataset.kind === "code" ? "code" : "text",
    source: node.dataset.source ?? "",
    slideType: node.dataset.slideType,
    body: node,
    output: node.dataset.kind === "code" ? node : undefined,
  })),
  {
    onMove: (number) => history.replaceState(null, "", `#${number + 1}`),
    onLeave: () => location.assign("../index.html"),
  },
);
document.querySelector("main")?.remove();

/** The slide that the address names, if it names one. */
const asked = () => (/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) - 1 : undefined);
deck.start(asked() ?? 0);
addEventListener("hashchange", () => deck.walk.jump(asked() ?? deck.walk.number));
