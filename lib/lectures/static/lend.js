// Runs in the notes' window. A window may fill the screen only after a press in it, or with a press
// that another window lends it, and only a script of that other window can lend one.

addEventListener("bc-lend", () =>
  window.opener.postMessage("bc-lent", { targetOrigin: window.origin, delegate: "fullscreen" }),
);
