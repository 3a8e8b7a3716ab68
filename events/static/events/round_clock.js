// Ticks between polls. The page says how much was left at a moment on the server's clock, and
// companions/server_time.js says how long ago that was.

(() => {
  const LOW_MS = 5 * 60 * 1000;
  let lastPhase;

  // The same as `events.showing.round_clock`.
  function worded(left) {
    const seconds = left > 0 ? Math.ceil(left / 1000) : Math.floor(-left / 1000);
    return `${left > 0 ? "" : "+"}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }

  function tick() {
    const clock = document.querySelector(".round-clock[data-running='1']");
    const now = serverTime.now();
    if (!clock || !Number.isFinite(now)) return void (lastPhase = undefined);
    const left = clock.dataset.left - Math.max(0, now - clock.dataset.at);
    const phase = left <= 0 ? "over" : left <= LOW_MS ? "low" : "";
    const time = clock.querySelector("[data-time]");
    if (time.textContent !== worded(left)) time.textContent = worded(left);
    clock.dataset.phase = phase;
    if (phase === "over" && lastPhase === "low") document.dispatchEvent(new CustomEvent("event:news", { detail: "Time is up." }));
    lastPhase = phase;
  }

  document.addEventListener("event:drawn", tick);
  setInterval(tick, 250);
})();
