// A sentence, with at most one button, that is said without a dialog.

/** @typedef {{label: string, act: () => void}} Offer */

export class Notice {
  /** @param {HTMLElement | null} parent @param {string} kind a class of notice.css */
  constructor(parent, kind) {
    this.node = Object.assign(document.createElement("div"), {
      className: `bc-notice ${kind}`,
      role: "status",
    });
    parent?.append(this.node);
  }

  /** @param {string} text @param {Offer} [offer] */
  show(text, offer) {
    clearTimeout(this.timer);
    this.node.replaceChildren(Object.assign(document.createElement("span"), { textContent: text }));
    if (offer) {
      const button = document.createElement("button");
      this.node.append(Object.assign(button, { textContent: offer.label, onclick: offer.act }));
    }
  }

  /** @param {number} [delay] in milliseconds */
  hide(delay = 0) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.node.replaceChildren(), delay);
  }
}
