// Keeps an event's page current, and sends a result however poor the signal is.

(() => {
  const live = document.getElementById("live");
  const { event, poll: key } = live.dataset;
  // Each result redraws every phone, so a large event asks less often.
  const POLL_MS = Math.min(Math.max(2000, 40 * live.dataset.players), 8000);
  const HIDDEN_POLL_MS = 10000;
  const TIMEOUT_MS = 8000;
  const STORED = `results ${event}`;

  let version = live.dataset.version;
  let [timer, lastPoll, misses, sending] = [0, 0, 0, false];
  // Results wait here, the latest for each table, until the site has answered.
  const waiting = stored((storage) => JSON.parse(storage.getItem(STORED))) ?? {};

  function stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null; // Storage is blocked or full: they last for this page.
    }
  }

  function ask(address, { headers, ...options } = {}) {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    return fetch(address, { ...options, signal, headers: { "HX-Request": "true", ...headers } });
  }

  async function poll() {
    clearTimeout(timer);
    const [number, sent] = [++lastPoll, performance.now()];
    try {
      const answer = await ask(`?${new URLSearchParams({ event, poll: key, version })}`);
      if (answer.status === 404) return location.reload();
      if (!answer.ok) throw new Error(answer.statusText);
      serverTime.hear(+answer.headers.get("Table-Time"), sent);
      const html = await answer.text();
      if (html && number === lastPoll) draw(html);
      misses = 0;
    } catch {
      misses += 1;
    }
    if (number !== lastPoll) return;
    timer = setTimeout(poll, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
    showWaiting();
    send();
  }

  function draw(html) {
    const [fresh, before] = [document.createElement("template"), news()];
    fresh.innerHTML = html;
    version = fresh.content.firstElementChild.dataset.version;
    morph(live, fresh.content.firstElementChild);
    document.dispatchEvent(new Event("event:drawn"));
    if (!news() || news() === before) return;
    scrollTo({ top: 0 });
    document.dispatchEvent(new CustomEvent("event:news", { detail: news() }));
  }

  const news = () => live.querySelector("[data-news]")?.dataset.news;
  const tableOf = (form) => `${form.elements.round.value} ${form.elements.table.value}`;

  function keep() {
    const isEmpty = !Object.keys(waiting).length;
    stored((storage) => (isEmpty ? storage.removeItem(STORED) : storage.setItem(STORED, JSON.stringify(waiting))));
    showWaiting();
  }

  function showWaiting() {
    for (const button of live.querySelectorAll("[data-result] button")) {
      button.toggleAttribute("data-waiting", waiting[tableOf(button.form)]?.result === button.value);
    }
    const [signal, hasResults] = [document.getElementById("signal"), Object.keys(waiting).length];
    signal.hidden = misses < (hasResults ? 1 : 2);
    signal.querySelector("[data-text]").textContent = hasResults
      ? "No signal. Your result isn't sent yet: it will go as soon as the signal is back."
      : "No signal. This page may be out of date.";
  }

  async function send() {
    const [table, result] = Object.entries(waiting)[0] ?? [];
    if (sending || !result) return;
    sending = true;
    const headers = { "X-CSRFToken": csrfToken(), "X-Drawn-For": drawnFor(), "Idempotency-Key": result.key };
    const options = { method: "POST", headers, body: new URLSearchParams(result.fields) };
    const answer = await ask(result.action, options).catch(() => null);
    sending = false;
    if (!answer || answer.status >= 500 || [408, 429].includes(answer.status)) {
      misses += 1;
      return showWaiting();
    }
    if (!answer.ok) toastRefusal(await answer.json().catch(() => ({})), "That result wasn't saved.");
    if (waiting[table] === result) delete waiting[table];
    misses = 0;
    keep();
    poll();
  }

  live.addEventListener("submit", (submission) => {
    const { target: form, submitter } = submission;
    if (!form.matches("[data-result]")) return;
    submission.preventDefault();
    const fields = [...new FormData(form)].filter(([name]) => ["round", "table", "players"].includes(name));
    const result = submitter.value;
    waiting[tableOf(form)] = { action: form.action, key: newKey(), result, fields: [...fields, ["result", result]] };
    for (const menu of form.querySelectorAll(".menu")) menu.open = false;
    keep();
    send();
  });

  document.addEventListener("event:news", ({ detail }) => {
    announce(detail);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
  });
  document.addEventListener("visibilitychange", () => document.hidden || poll());
  addEventListener("online", poll);
  addEventListener("pageshow", poll);
})();
