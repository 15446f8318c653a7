// What a page shows and its file does not yet hold, kept in the browser until it does.
// The server's side is `merge_draft` in lib/course/merging.py.

/**
 * @typedef {{id: string, cell_type?: string, source?: string, attachments?: object}} Text a cell's
 * @typedef {{path: string, base: Text[], mine: Text[], sent: Text[]}} Draft
 */

/** @param {Text} cell @returns {Text} */
const textOf = ({ id, cell_type, source, attachments }) => ({ id, cell_type, source, attachments });

/** The texts of the cells that `others` lack, or have otherwise. @param {Text[]} cells @param {Text[]} others */
export function differing(cells, others) {
  const known = new Set(others.map((cell) => JSON.stringify(textOf(cell))));
  return cells.map(textOf).filter((cell) => !known.has(JSON.stringify(cell)));
}

/**
 * A cell that has not changed is given by its id alone, since a closing page may send only 64 kB.
 * @param {string} path @param {Text[]} base @param {Text[]} mine @param {Text[]} sent
 * @returns {Draft}
 */
export function draftOf(path, base, mine, sent) {
  const changed = [...differing(mine, base), ...differing(base, mine), ...sent].map(({ id }) => id);
  const brief = (/** @type {Text} */ cell) =>
    changed.includes(cell.id) ? textOf(cell) : { id: cell.id };
  return { path, base: base.map(brief), mine: mine.map(brief), sent };
}

/** One page's draft of one notebook, among those that other pages have left. */
export class Drafts {
  /** @param {string} folder tells this copy of the course from another that is served at the same address */
  constructor(folder) {
    this.prefix = `bayes-course draft ${JSON.stringify(folder)} `;
    this.key = this.prefix + Math.random();
  }

  /** @param {Draft} draft */
  keep(draft) {
    try {
      localStorage.setItem(this.key, JSON.stringify(draft));
    } catch {} // full or turned off. JupyterLab still asks before a page with unsaved changes closes
  }

  drop(key = this.key) {
    try {
      localStorage.removeItem(key);
    } catch {}
  }

  /** @param {string} path @returns {[string, Draft][]} each with its key */
  left(path) {
    try {
      return Object.entries(localStorage)
        .filter(([key]) => key.startsWith(this.prefix))
        .map(([key, text]) => /** @type {[string, Draft]} */ ([key, JSON.parse(text)]))
        .filter(([, draft]) => draft.path === path);
    } catch {
      return [];
    }
  }
}
