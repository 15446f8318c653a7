// A widget's place on the page. It is laid out unseen behind its still, so that waking moves nothing.

import { render as card } from "../../widgets/static/card.js";
import { h } from "../../widgets/static/dom.js";
import { render as editor } from "../../widgets/static/editor.js";
import { render as explorer } from "../../widgets/static/explorer.js";

/** @type {Record<string, import("../../widgets/static/protocol.d.ts").Render<any, any>>} */
const AT_HAND = { "card.js": card, "editor.js": editor, "explorer.js": explorer };

export class Slot {
  /** @param {HTMLElement} node which holds the still @param {import("./python.js").WebChannel} channel */
  constructor(node, channel) {
    this.node = node;
    this.channel = channel;
    this.still = h("div", { class: "bc-still" }, ...node.childNodes);
    node.append(this.still);
    node.dataset.slot = "still";
    if (!channel.state) return;
    this.view = AT_HAND[channel.script ?? ""](channel);
    node.append(this.view.element);
    node.dataset.slot = "waking";
  }

  async wake() {
    if (this.node.dataset.slot === "live") return;
    if (!this.view) {
      const { render } = await import(`../../widgets/static/${this.channel.script}`);
      this.view = render(this.channel);
      this.node.append(this.view?.element ?? "");
    }
    this.still.remove();
    this.node.dataset.slot = "live";
  }

  /** Leave the still as it would be on a page that never wakes. */
  giveUp() {
    if (this.node.dataset.slot === "live") return;
    this.view?.close?.();
    this.view?.element.remove();
    this.view = undefined;
    this.node.dataset.slot = "still";
  }

  /** From the screen, in pixels, with what lies ahead counted as nearer. */
  distance() {
    const { top, bottom, height } = this.node.getBoundingClientRect();
    return height ? Math.max(top - innerHeight, -3 * bottom, 0) : Infinity;
  }
}
