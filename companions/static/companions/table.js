// Keeps this device and the table in step: polls for changes, and sends each tap exactly once.

(() => {
  const board = document.getElementById("board");
  const { url, watch, send: tapUrl } = board.dataset;
  const POLL_MS = +board.dataset.poll;
  const SLOW_POLL_MS = 5000; // while hidden, or idle
  const IDLE_AFTER_MS = 15 * 60 * 1000;
  const OVERTAKE_MS = 1200; // after this long without an answer, ask again
  const MOST_POLLS = 3; // at once
  const RETRY_MS = 1000;
  const TIMEOUT_MS = 6000;
  const DOUBLE_TAP_MS = 600;
  const STORED = `tap ${url} `;

  let version = 0;
  let stale = true; // the next poll asks for the board whatever its version
  let active = performance.now();
  let trouble = "";
  let [polls, lastPoll, lastAnswered] = [0, 0, 0];
  let pollTimer, retryTimer, sending;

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

  async function ask(address, options = {}) {
    const sent = performance.now();
    const response = await fetch(address, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    const body = isJson && response.status !== 204 && await response.json();
    const stamp = response.headers.get("Table-Time");
    return { ...body, status: response.status, sent, stamp };
  }

  // Any answer tells the time, even one whose board is older than ours.
  function receive(answer) {
    if (answer.stamp) serverTime.hear(+answer.stamp, answer.sent);
    if (answer.html && answer.version >= version) draw(answer);
  }

  function headlines() {
    return ["lobby", "match", "over", "lost-seat"].filter((id) => document.getElementById(id));
  }

  function draw(answer) {
    const changed = version && answer.version > version;
    const news = document.getElementById("taps").dataset.news;
    const marks = new Map(guarded().map((button) => [button, button.dataset.once]));
    const fresh = document.createElement("template");
    fresh.innerHTML = answer.html;
    version = answer.version;
    const before = headlines();
    morph(board, fresh.content);
    // Start is at the foot of the lobby, and the clock and the banners are at the head of the match.
    if (headlines().some((id) => !before.includes(id))) scrollTo({ top: 0, behavior: "instant" });
    // What a button means has just changed, so a finger already on its way must not press it.
    for (const [button, mark] of marks) if (button.dataset.once !== mark) hold(button);
    showEntries();
    document.dispatchEvent(new Event("table:drawn"));
    if (!changed) return;
    active = performance.now();
    const latest = document.getElementById("taps").dataset.news;
    if (latest !== news) announce(latest);
  }

  // Polling

  async function poll() {
    clearTimeout(pollTimer);
    if (polls >= MOST_POLLS) return;
    const began = performance.now();
    const had = version;
    const known = stale ? 0 : had;
    const number = ++lastPoll;
    [polls, stale] = [polls + 1, false];
    // One slow answer mustn't keep this phone from hearing of a pass.
    pollTimer = setTimeout(poll, Math.max(OVERTAKE_MS, interval()));
    const answer = await ask(`${watch}?version=${known}`).catch(() => ({}));
    polls -= 1;
    if (answer.status === 404) return location.reload();
    const reached = answer.status === 200 || answer.status === 204;
    const recovered = reached && trouble === "offline";
    if (!reached && number > lastAnswered) [trouble, stale] = ["offline", true];
    if (reached) lastAnswered = Math.max(lastAnswered, number);
    if (recovered) trouble = "";
    // An older board is not a late answer if nothing came meanwhile: a backup was restored.
    if (answer.version < had && version === had) version = 0;
    receive(answer);
    showPending();
    if (recovered) send();
    const wait = !reached ? Math.max(RETRY_MS, interval()) : stale ? 0 : interval();
    clearTimeout(pollTimer);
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
  document.addEventListener("table:ask", poll);
  addEventListener("online", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());

  // Taps

  function fieldsOf(form, extra) {
    const data = new FormData(form);
    const { csrfmiddlewaretoken, attempt, drawn_for, ...fields } = Object.fromEntries([...data, ...new URLSearchParams(extra)]);
    return { ...fields, winners: data.getAll("winners") };
  }

  function encode(fields) {
    return new URLSearchParams(Object.entries(fields).flatMap(([name, value]) => [value].flat().map((each) => [name, each])));
  }

  function enqueue(fields) {
    const key = newKey();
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
    const headers = { "X-CSRFToken": csrfToken(), "X-Drawn-For": drawnFor(), "HX-Request": "true" };
    const answer = await ask(tapUrl, { method: "POST", headers, body: encode(fields) }).catch(() => ({}));
    sending = false;
    if (![200, 400, 404, 409].includes(answer.status)) {
      if (answer.sign_in && trouble !== "expired") toastRefusal(answer);
      trouble = answer.status === 403 ? "expired" : "offline";
      retryTimer = setTimeout(send, RETRY_MS);
      return showPending();
    }
    trouble = "";
    queue.shift();
    stored((storage) => storage.removeItem(STORED + fields.key));
    receive(answer);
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
    note.toggleAttribute("hidden", !text);
    note.toggleAttribute("data-trouble", Boolean(trouble));
    showHeld();
  }

  // A button marked `data-once` takes one tap, however many land on it. taps.js sees only what
  // changes under this phone's last tap; here another phone changes it, or the answer is yet to come.

  const heldUntil = new Map();
  const shownHeld = new WeakSet();

  function guarded() {
    return [...board.querySelectorAll("[data-once], [data-after]")];
  }

  function hold(button) {
    heldUntil.set(button.id, performance.now() + DOUBLE_TAP_MS);
    setTimeout(showHeld, DOUBLE_TAP_MS + 5);
  }

  function isHeld(button) {
    const waiting = queue.map(({ fields }) => fields.kind);
    // Undo names the last tap, and Apply the totals, which aren't known while others wait.
    const after = button.dataset.after ?? new URLSearchParams(button.value).get("kind");
    const isBehind = after === "any" ? waiting.length > 0 : waiting.includes(after);
    return isBehind || performance.now() < heldUntil.get(button.id);
  }

  function showHeld() {
    for (const button of guarded()) {
      // taps.js sets the same attribute, and lifts its own.
      if (isHeld(button)) {
        button.setAttribute("aria-disabled", "true");
        shownHeld.add(button);
      } else if (shownHeld.delete(button)) {
        button.removeAttribute("aria-disabled");
      }
    }
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (!form.matches("[data-tap]")) {
      // A form that came with a poll has no token of its own.
      if (board.contains(form) && !form.elements.csrfmiddlewaretoken) {
        form.append(document.querySelector("#page-token input").cloneNode());
      }
      return;
    }
    event.preventDefault();
    if (form.id === "calculator") return; // each entry was sent as it was typed
    if (guarded().includes(button) && isHeld(button)) return;
    if (button?.matches("[data-once]")) hold(button);
    enqueue(fieldsOf(form, button?.value ?? form.dataset.autosave));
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
    if (target.matches("[data-entry]")) return;
    if (target.name === "leader") form.elements.other_leader.value = "";
    if (form?.dataset.autosave && form.reportValidity()) enqueue(fieldsOf(form, form.dataset.autosave));
  });

  // The calculator. Each entry is sent alone, so that two phones can fill it in at once.

  board.addEventListener("input", ({ target }) => {
    if (!target.matches("[data-entry]") || !target.reportValidity()) return;
    const { at, match } = target.form.elements;
    const value = String(+(target.value || target.placeholder));
    enqueue({ kind: "enter", at: at.value, match: match.value, [target.name]: value });
  });
  board.addEventListener("focusout", showEntries);

  function showEntries() {
    for (const entry of board.querySelectorAll("[data-entry]")) {
      const wanted = queue.findLast(({ fields }) => entry.name in fields)?.fields[entry.name] ?? savedValue(entry);
      const isBeingCorrected = entry === document.activeElement && !entry.validity.valid;
      const differs = +(entry.value || entry.placeholder) !== +(wanted || entry.placeholder);
      if (differs && !isBeingCorrected) entry.value = wanted;
    }
  }

  const [load] = performance.getEntriesByType("navigation");
  serverTime.hear(+board.dataset.drawnAt, load?.requestStart ?? 0, load?.responseStart || performance.now());
  showEntries();
  document.dispatchEvent(new Event("table:drawn"));
  poll();
  send();
})();
