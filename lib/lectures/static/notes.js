// Which cells are the speaker's notes, and how long they say that a slide takes.

const LABEL = /^\s*\*\*Notes\b([^*]*)\*\*/;
const GOES_ON = /^[\s'’]+\p{L}|^-\p{L}/u; // as in "Notes on notation"
const ENDS_IN_A_TIME = /[,(]\s*\d[\d.,:]*\s*(m|mins?|minutes?|s|secs?|seconds?)?[).:\s]*$/;
const AMOUNT = /(\d*[.,]?\d+)\s*(h|m|s)/gi;
/** @type {Record<string, number>} */
const SECONDS = { h: 3600, m: 60, s: 1 };

/** @param {string} text */
const number = (text) => Number(text.replace(/^,/, "").replace(",", "."));

/**
 * The seconds in the label that a cell of notes starts with, such as "**Notes, 1 min 30 s.**".
 * @param {string} source
 * @returns {number | undefined} 0 for a label with no time, and nothing for any other text
 */
export function secondsOf(source) {
  const label = LABEL.exec(source)?.[1];
  if (label === undefined || (GOES_ON.test(label) && !ENDS_IN_A_TIME.test(label))) return undefined;
  const clock = /(\d+):(\d\d)/.exec(label);
  if (clock) return 60 * Number(clock[1]) + Number(clock[2]);
  const amounts = [...label.matchAll(AMOUNT)];
  if (!amounts.length) return 60 * number(/\d*[.,]?\d+/.exec(label)?.[0] ?? "0");
  return amounts.reduce(
    (sum, [, size, unit]) => sum + number(size) * SECONDS[unit.toLowerCase()],
    0,
  );
}
