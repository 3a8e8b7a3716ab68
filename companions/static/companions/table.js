// Keeps this device and the table in step: polls for changes, and sends each tap exactly once.

(() => {
  const board = document.getElementById("board");
  const { url, watch } = board.dataset;
  const POLL_MS = +board.dataset.poll;
  const SLOW_POLL_MS = 5000; // while hidden, or idle
  const IDLE_AFTER_MS = 15 * 60 * 1000;
  const RETRY_MS = 1000;
  const TIMEOUT_MS = 6000;
  const DOUBLE_TAP_MS = 500;
  const STORED = `tap ${url} `;

  let version = 0;
  let stale = true; // the next poll asks for the board whatever its version
  let active = performance.now();
  let trouble = "";
  let pollTimer, retryTimer, polling, sending;

  // Taps wait here until the server has answered. Each is its own item, so that tabs don't clash.
  const queue = stored((storage) =>
    Object.keys(storage).filter((name) => name.startsWith(STORED))
      .map((name) => JSON.parse(storage[name])).sort((a, b) => a.order - b.order)) ?? [];

  function stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null; // Storage is blocked or full: the queue lasts for this page.
    }
  }

  function csrfToken() {
    return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  }

  async function ask(address, options = {}) {
    const response = await fetch(address, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return { status: response.status, ...(isJson && response.status !== 204 && await response.json()) };
  }

  function isPlaying() {
    return document.getElementById("match") !== null;
  }

  function draw(answer) {
    if (!answer.html || answer.version < version) return;
    const changed = version && answer.version > version;
    const news = document.getElementById("taps").dataset.news;
    const marks = new Map(guarded().map((button) => [button, button.dataset.once]));
    const fresh = document.createElement("template");
    fresh.innerHTML = answer.html;
    version = answer.version;
    const wasPlaying = isPlaying();
    morph(board, fresh.content);
    // Start is at the foot of the lobby, and the clock runs at the head of the match.
    if (isPlaying() !== wasPlaying) scrollTo({ top: 0, behavior: "instant" });
    htmx.process(board);
    // What a button means has just changed, so a finger already on its way must not press it.
    for (const [button, mark] of marks) if (button.dataset.once !== mark) hold(button);
    document.dispatchEvent(new Event("table:drawn"));
    if (!changed) return;
    active = performance.now();
    document.dispatchEvent(new Event("table:changed"));
    const latest = document.getElementById("taps").dataset.news;
    if (latest !== news) announce(latest);
  }

  // Polling

  async function poll() {
    clearTimeout(pollTimer);
    if (polling) return;
    const began = performance.now();
    const had = version;
    const known = stale ? 0 : had;
    [polling, stale] = [true, false];
    const answer = await ask(`${watch}?version=${known}`).catch(() => ({}));
    polling = false;
    if (answer.status === 404) return location.reload();
    const reached = answer.status === 200 || answer.status === 204;
    const recovered = reached && trouble === "offline";
    if (!reached) [trouble, stale] = ["offline", true];
    if (recovered) trouble = "";
    // An older board is not a late answer if nothing came meanwhile: a backup was restored.
    if (answer.version < had && version === had) version = 0;
    draw(answer);
    showPending();
    if (recovered) send();
    const wait = !reached ? Math.max(RETRY_MS, interval()) : stale ? 0 : interval();
    pollTimer = setTimeout(poll, wait - (performance.now() - began));
  }

  function interval() {
    const running = document.getElementById("clock")?.dataset.running === "1";
    const idle = !running && performance.now() - active > IDLE_AFTER_MS;
    return document.hidden || idle ? SLOW_POLL_MS : POLL_MS;
  }

  // The monotonic clock may have stood still while the device slept, so ask for the time again.
  function wake() {
    if (document.hidden) return;
    [stale, active] = [true, performance.now()];
    poll();
    send();
  }

  let drift = Date.now() - performance.now();
  setInterval(() => {
    const before = drift;
    drift = Date.now() - performance.now();
    if (Math.abs(drift - before) > 1000) wake();
  }, 1000);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());

  // Taps

  function enqueue(form, extra) {
    const fields = { ...Object.fromEntries(new FormData(form)), ...Object.fromEntries(new URLSearchParams(extra)) };
    delete fields.csrfmiddlewaretoken;
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const tap = { order: (queue.at(-1)?.order ?? 0) + 1, fields: { ...fields, key } };
    queue.push(tap);
    stored((storage) => storage.setItem(STORED + key, JSON.stringify(tap)));
    active = performance.now();
    send();
  }

  async function send() {
    clearTimeout(retryTimer);
    showPending();
    if (sending || !queue.length) return;
    sending = true;
    const { fields } = queue[0];
    const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true" };
    const answer = await ask(`${url}tap/`, { method: "POST", headers, body: new URLSearchParams(fields) }).catch(() => ({}));
    sending = false;
    if (![200, 400, 404, 409].includes(answer.status)) {
      trouble = answer.status === 403 ? "expired" : "offline";
      retryTimer = setTimeout(send, RETRY_MS);
      return showPending();
    }
    trouble = "";
    queue.shift();
    stored((storage) => storage.removeItem(STORED + fields.key));
    draw(answer);
    if (answer.detail) toast(answer.detail, "warn");
    send();
  }

  function showPending() {
    const sums = {};
    for (const { fields: { kind, what, seat, amount } } of queue) {
      const slot = seat ? `${what}:${seat}` : what;
      if (kind === "count") sums[slot] = (sums[slot] ?? 0) + +amount;
    }
    for (const value of board.querySelectorAll("[data-counter]")) {
      const sum = sums[value.dataset.counter];
      if (sum) value.dataset.pending = sum > 0 ? `+${sum}` : `−${-sum}`;
      else delete value.dataset.pending;
    }
    const taps = queue.length === 1 ? "1 tap is" : `${queue.length} taps are`;
    const text = [
      { offline: "No connection. Trying again.", expired: "Please reload this page." }[trouble],
      queue.length && `${taps} waiting to be sent.`,
    ].filter(Boolean).join(" ");
    const note = document.getElementById("pending");
    if (note.textContent !== text) note.textContent = text;
    note.hidden = !text;
    note.toggleAttribute("data-trouble", Boolean(trouble));
    showHeld();
  }

  // A button marked `data-once` takes one tap, however many land on it.

  const heldUntil = new Map();

  function guarded() {
    return [...board.querySelectorAll("[data-once]")];
  }

  function hold(button) {
    heldUntil.set(button.id, performance.now() + DOUBLE_TAP_MS);
    setTimeout(showHeld, DOUBLE_TAP_MS + 5);
  }

  function showHeld() {
    const waiting = queue.map(({ fields }) => fields.kind);
    for (const button of guarded()) {
      // Undo names the last tap, which isn't known while others wait.
      const isBehind = button.id === "undo" ? waiting.length : waiting.includes(new URLSearchParams(button.value).get("kind"));
      button.ariaDisabled = Boolean(isBehind) || performance.now() < heldUntil.get(button.id);
    }
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (!form.matches("[data-tap]")) {
      // A form that came with a poll has no token of its own.
      if (board.contains(form) && form.method === "post" && !form.elements.csrfmiddlewaretoken) {
        form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "csrfmiddlewaretoken", value: csrfToken() }));
      }
      return;
    }
    event.preventDefault();
    if (button?.ariaDisabled === "true") return;
    if (button?.matches("[data-once]")) hold(button);
    enqueue(form, button?.value ?? form.dataset.autosave);
  });

  // A tap beside a popup closes it, and must not also press what lies under it.
  let closesPopup = false;
  addEventListener("pointerdown", ({ target }) => {
    closesPopup = [...document.querySelectorAll(".popup")].some(isPopupOpen) && !target.closest(".popup");
  }, true);
  addEventListener("click", (event) => {
    if (closesPopup && event.detail) event.preventDefault();
    closesPopup = false;
  }, true);

  board.addEventListener("change", ({ target }) => {
    const { form } = target;
    if (target.name === "leader") form.elements.other_leader.value = "";
    if (form?.dataset.autosave && form.reportValidity()) enqueue(form, form.dataset.autosave);
  });

  document.dispatchEvent(new Event("table:drawn"));
  poll();
  send();
})();
