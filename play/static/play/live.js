// Keeps a match with friends or an expert up to date, and says in the tab's title whose turn it is.
(() => {
  const HIDDEN_MS = 5000;
  const TIMEOUT_MS = 5000;
  const title = document.title;
  const live = () => document.getElementById("live");
  const board = () => document.getElementById("match");
  let timer;
  let isAsking = false;
  let failures = 0;

  function retitle() {
    const news = live()?.dataset.title;
    document.title = news ? `● ${news} · ${title}` : title;
  }

  function schedule(delay) {
    clearTimeout(timer);
    if (!live()) return;
    timer = setTimeout(ask, delay ?? (document.hidden ? HIDDEN_MS : Number(live().dataset.every)));
  }

  async function ask() {
    if (isAsking || !live()) return;
    const asked = live();
    isAsking = true;
    try {
      const answer = await get(asked.dataset.poll);
      if (answer.status === 200 && asked === live()) await catchUp(asked);
      failures = 0;
    } catch {
      failures += 1;
    }
    isAsking = false;
    document.querySelector(".offline")?.toggleAttribute("hidden", failures < 2);
    schedule();
  }

  async function get(url, headers = {}) {
    const answer = await fetch(url, { headers, cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (answer.status === 404) location.reload(); // the page then says why
    if (!answer.ok) throw new Error(answer.statusText);
    return answer;
  }

  async function catchUp(asked) {
    if (!board()) return location.reload();
    // The reader's own move is on its way, and its answer brings the news.
    if (document.querySelector(".htmx-request")) return;
    const { seenStep: step, lastStep, ownSeat: seat } = asked.dataset;
    const query = new URLSearchParams(step === lastStep ? { since: step } : { step });
    if (seat) query.set("seat", seat);
    const html = await (await get(`${location.pathname}?${query}`, { "HX-Request": "true" })).text();
    if (asked !== live() || document.querySelector(".htmx-request")) return;
    const fresh = new DOMParser().parseFromString(html, "text/html");
    const awaitedRematch = document.querySelector("[data-wants-rematch]");
    const rematch = fresh.querySelector("[data-rematch]");
    if (awaitedRematch && rematch) return location.assign(rematch.getAttribute("href"));
    // Another's sealed answer or request leaves the table alone: the reader may be half-way through a choice.
    const now = fresh.getElementById("live")?.dataset;
    const isChoosing = asked.dataset.isChoosing && now?.isChoosing && now.askedIn === asked.dataset.askedIn;
    if (isChoosing) {
      htmx.swap("#company", fresh.getElementById("company").outerHTML, { swapStyle: "outerHTML" });
    } else {
      document.dispatchEvent(new Event("board:leaving"));
      htmx.swap(board(), html, { swapStyle: "outerHTML" });
    }
    retitle();
  }

  document.addEventListener("htmx:afterSettle", () => {
    retitle();
    if (!isAsking) schedule();
  });
  document.addEventListener("visibilitychange", () => document.hidden || schedule(0));
  addEventListener("online", () => schedule(0));
  addEventListener("pageshow", ({ persisted }) => persisted && schedule(0));

  for (const button of navigator.share ? document.querySelectorAll("[data-send]") : []) {
    button.hidden = false;
    button.addEventListener("click", () => navigator.share({ url: button.dataset.send }).catch(() => {}));
  }

  retitle();
  schedule();
})();
