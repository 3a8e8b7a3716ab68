// Ticks between polls, and raises the alerts. The board says how much of the turn was used at a
// moment on the server's clock; server_time.js says how long ago that was.

(() => {
  const WARNING_MS = 5000;
  const OUT_OF_TOUCH_MS = 3000;
  let last = null; // what the previous tick showed
  let wakeLock = null;

  function minutes(milliseconds) {
    const seconds = Math.ceil(milliseconds / 1000);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }

  // The same as companions/clock.py.
  function read(used, length, bank) {
    const over = Math.max(0, used - length - bank);
    const penalties = Math.floor(over / length);
    const bankLeft = Math.max(0, bank - Math.max(0, used - length));
    if (used < length) return { phase: "turn", left: length - used, of: length, bankLeft, penalties };
    if (bankLeft) return { phase: "bank", left: bankLeft, of: bank, bankLeft, penalties };
    return { phase: "empty", left: length - (over % length), of: length, bankLeft, penalties };
  }

  function write(element, text) {
    if (element && element.textContent !== text) element.textContent = text;
  }

  function tick() {
    const clock = document.getElementById("clock");
    if (!clock) return;
    const { running, used, readAt, length, bankMs, owed, each, turn } = clock.dataset;
    const readingAt = (time) => read(+used + (running === "1" ? Math.max(0, time - readAt) : 0), +length, +bankMs);
    // Someone may have passed or paused since the server last spoke, so only that much is a fact.
    const sure = readingAt(serverTime.lastWord()).penalties;
    const isUnsure = running === "1" && serverTime.silence() > OUT_OF_TOUCH_MS;
    const now = { ...readingAt(serverTime.now()), turn, sure, isUnsure };
    now.low = now.left <= WARNING_MS && now.of > WARNING_MS;
    clock.dataset.phase = now.phase === "empty" ? "penalty" : now.phase;
    clock.toggleAttribute("data-low", now.low);
    clock.toggleAttribute("data-unsure", now.isUnsure);
    write(clock.querySelector("[data-time]"), minutes(now.left));
    write(document.querySelector("[data-bank]"), minutes(now.bankLeft));
    clock.querySelector("[data-ring]").setAttribute("stroke-dasharray", `${now.left / now.of} 1`);
    showPenalty(clock.querySelector("[data-live]"), +owed + sure * each);
    const inDoubt = now.isUnsure && now.penalties > sure && +each;
    showPenalty(document.getElementById("unconfirmed"), inDoubt ? +owed + now.penalties * each : 0);
    if (last) alertOn(last, now, clock, +each);
    last = now;
  }

  function showPenalty(notice, owed) {
    const button = notice.querySelector("button");
    notice.toggleAttribute("hidden", owed < 1);
    write(notice.querySelector("[data-amount]"), String(owed));
    if (button) button.value = button.value.replace(/-?\d+$/, owed);
  }

  function alertOn(before, now, clock, penalty) {
    const news = now.phase === "bank" ? "Time is up. The bank is running." : "The bank is empty.";
    if (now.turn !== before.turn) alerts.signal("turn");
    else if (now.sure > before.sure && penalty) alerts.signal("penalty", clock.querySelector("[data-live] strong").innerText);
    else if (now.phase !== before.phase) alerts.signal("bank", now.isUnsure ? "" : news);
    else if (now.low && !before.low) alerts.signal("warning");
    else if (now.penalties > before.penalties) document.dispatchEvent(new Event("table:ask"));
  }

  async function stayAwake() {
    if (!document.getElementById("match")) return void wakeLock?.release?.();
    if (document.hidden || !navigator.wakeLock || (wakeLock && !wakeLock.released)) return;
    wakeLock = {};
    wakeLock = await navigator.wakeLock.request("screen").catch(() => null);
  }

  document.addEventListener("table:drawn", () => {
    if (!document.getElementById("clock")) last = { turn: null };
    stayAwake();
    tick();
  });
  setInterval(tick, 100);
})();
