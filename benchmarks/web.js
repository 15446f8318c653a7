// Runs first in a page of the live edition, and notes when each kind of widget is first live.

window.firstLive = {};
new MutationObserver(() => {
  for (const kind of ["card", "explorer"]) {
    if (document.querySelector(`[data-slot="live"] > .bc-${kind}`))
      window.firstLive[kind] ??= performance.now();
  }
  if (document.body?.dataset.wake === "live") window.firstLive.whole ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-slot", "data-wake"] });

window.whenLive = async () => {
  while (!window.firstLive.whole) await new Promise((done) => setTimeout(done, 200));
  return window.firstLive;
};
