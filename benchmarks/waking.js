// Runs before JupyterLab's own scripts. `woken` gives the seconds from the kernel's first reply
// until the first card has answered a press of Hint, and until every widget is drawn.

{
  const until = (test) =>
    new Promise((done) => {
      const timer = setInterval(() => {
        if (!test()) return;
        clearInterval(timer);
        done(performance.now());
      }, 25);
    });
  const find = (selector) => document.querySelector(selector);

  let ready;
  window.WebSocket = class extends WebSocket {
    constructor(url, protocols) {
      super(url, protocols);
      if (!url.includes("/channels")) return;
      this.addEventListener("message", ({ data }) => {
        if (!ready && new TextDecoder().decode(data).includes("kernel_info_reply"))
          ready = performance.now();
      });
    }
  };

  const hint = () =>
    [...document.querySelectorAll("[data-exercise] button")].find((x) =>
      /hint/i.test(x.textContent),
    );
  const card = until(hint).then(() => {
    const before = find(".bc-help").textContent;
    hint().click();
    return until(() => find(".bc-help").textContent !== before);
  });
  // Cells out of sight are drawn when the page is idle, so the last widget may come after "Live".
  const QUIET = 3000;
  const whole = until(() => find('[data-wake="live"]')).then(async (last) => {
    let drawn = document.querySelectorAll(".bc").length;
    await until(() => {
      const now = document.querySelectorAll(".bc").length;
      if (now !== drawn) [drawn, last] = [now, performance.now()];
      return performance.now() - last > QUIET && !find(".bc-held:not(:has(.bc))");
    });
    return last;
  });
  window.woken = Promise.all([card, whole]).then((times) =>
    times.map((time) => (time - ready) / 1000),
  );

  window.shutDown = async () => {
    const headers = {
      Authorization: `token ${JSON.parse(find("#jupyter-config-data").textContent).token}`,
    };
    for (const { id } of await (await fetch("/api/sessions", { headers })).json()) {
      await fetch(`/api/sessions/${id}`, { method: "DELETE", headers });
    }
  };
}
