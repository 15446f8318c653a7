// Runs a slider through its stops, never faster than Python replies.

/** Milliseconds: for a whole run, for one stop at most, and the most that a slow reply can skip. */
const [WHOLE_RUN, LONGEST_STOP, LONGEST_SKIP] = [5000, 700, 250];

/** With reduced motion a run is a few stills, each shown for this many milliseconds. */
const [STILLS, STILL] = [5, 1500];

/**
 * @param {object} slider
 * @param {number} slider.last the position of its last stop
 * @param {(position: number) => void} slider.go asks Python for a position
 * @param {(playing: boolean) => void} slider.onChange
 */
export function player({ last, go, onChange }) {
  let playing = false;
  let position = 0;
  let stride = 1;
  let pause = 0;
  let timer = 0;
  /** @type {number | undefined} when the position that is not yet shown was asked for */
  let askedAt;

  /** @param {number} to */
  function move(to) {
    position = Math.min(to, last);
    askedAt = performance.now();
    go(position);
  }

  function stop() {
    if (!playing) return;
    clearTimeout(timer);
    playing = false;
    askedAt = undefined;
    onChange(false);
  }

  return {
    stop,

    /**
     * @param {number} from
     * @param {boolean} reducedMotion
     */
    start(from, reducedMotion) {
      stride = reducedMotion ? Math.ceil(last / STILLS) : 1;
      pause = reducedMotion ? STILL : Math.min(WHOLE_RUN / last, LONGEST_STOP);
      playing = true;
      onChange(true);
      move(from < last ? from + stride : 0);
    },

    /** Call when Python has replied to the last `go`. */
    shown() {
      if (askedAt === undefined) return;
      const took = performance.now() - askedAt;
      askedAt = undefined;
      if (position === last) return stop();
      const next = position + Math.max(stride, Math.round(Math.min(took, LONGEST_SKIP) / pause));
      timer = setTimeout(() => move(next), Math.max(pause - took, 0));
    },
  };
}
