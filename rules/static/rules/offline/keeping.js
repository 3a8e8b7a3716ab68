// The page's side of offline use: Keep offline, and the No signal page. service-worker.js does the storing.
(() => {
  // Plain HTTP has no service workers, and a private window may refuse them.
  const worker = (async () => {
    if (!(await navigator.serviceWorker.register("/service-worker.js"))) return null;
    await navigator.serviceWorker.ready;
    return navigator.serviceWorker;
  })().catch(() => null);

  // Gives whether it was done.
  async function ask(job) {
    const { port1, port2 } = new MessageChannel();
    (await (await worker).ready).active.postMessage(job, [port2]);
    return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  }

  async function offerToKeep(control, game) {
    function show(state) {
      const hadFocus = control.contains(document.activeElement);
      for (const part of control.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").includes(state);
      control.dataset.state = state;
      if (hadFocus) control.querySelector(".button:not([hidden])").focus();
    }

    if (!(await worker)) return show(isSecureContext ? "refused" : "plain");
    show((await caches.match(control.dataset.keep, { ignoreVary: true })) ? "kept" : "absent");
    control.addEventListener("click", async ({ target }) => {
      const job = target.closest("[data-action]")?.dataset.action;
      if (!job || control.dataset.state === "keeping") return;
      if (job === "remove") return (await ask({ ...game, job })) && show("absent");
      show("keeping");
      navigator.storage?.persist?.();
      show((await ask({ ...game, job })) ? "kept" : "failed");
    });
  }

  async function listWhatIsKept(page) {
    const retry = () => (location.pathname === "/offline.html" ? location.assign("/") : location.reload());
    page.querySelector("[data-try-again]").addEventListener("click", retry);
    addEventListener("online", retry);
    if (!window.caches) return;
    const asked = new URLSearchParams(location.search).get("q");
    for (const row of page.querySelectorAll("li")) {
      for (const link of row.querySelectorAll("[data-if-kept]")) {
        if (!(await caches.match(link.href, { ignoreVary: true }))) continue;
        if (asked) link.hash = `q=${encodeURIComponent(asked)}`;
        row.hidden = link.hidden = false;
        break;
      }
    }
  }

  const { offline: path, revision } = document.querySelector("[data-offline]")?.dataset ?? {};
  const control = document.querySelector("[data-keep]");
  const game = { game: path, revision, edition: control?.dataset.edition };
  const noSignal = document.querySelector("[data-no-signal]");
  if (control) offerToKeep(control, game);
  if (noSignal) listWhatIsKept(noSignal);
  else worker.then((isThere) => isThere && ask({ ...game, job: "refresh" }));
})();
