// Links to the sections of the notebooks.

import { h } from "../../widgets/static/dom.js";

/** @import { Channel } from "../../widgets/static/protocol.d.ts" */
/** @import { Section } from "./states.d.ts" */

/**
 * @param {Channel<unknown>} channel
 * @param {Section} section
 * @param {string} text
 */
export function sectionLink(channel, { stem, title, heading }, text = "") {
  const words = text || (heading ? `${title}: ${heading}` : title);
  const address = channel.place?.(stem, heading);
  if (address) return h("a", { href: address }, words);

  const [path, anchor] = [`${stem}.ipynb`, heading.replaceAll(" ", "-")];
  /** The course's plugin opens it in this JupyterLab. Without that, the browser follows the link.
   * @param {MouseEvent} click */
  function onclick(click) {
    const detail = { path, id: anchor && `#${anchor}` };
    const event = new CustomEvent("bayes-course:open", { detail, cancelable: true });
    if (!document.dispatchEvent(event)) click.preventDefault();
  }
  /** The notebook has already cancelled Enter by the time that it gets here.
   * @param {KeyboardEvent} key */
  function onkeydown(key) {
    if (key.key === "Enter" && key.defaultPrevented) link.click();
  }
  const href = `${path}#${encodeURIComponent(anchor)}`;
  const link = h("a", { href, target: "_blank", onclick, onkeydown }, words);
  return link;
}
