// Ticks between polls, and raises the alerts. The server says how much of the turn is used; this
// adds only time on the monotonic clock, so the device's date and time don't matter.

(() => {
  const WARNING_MS = 5000;
  // Pitch in hertz, and a pattern of milliseconds on and off.
  const SIGNALS = {
    turn: [660, [120]],
    warning: [880, [60, 80, 60]],
    bank: [520, [200, 100, 200]],
    penalty: [260, [400, 120, 400, 120, 400]],
  };
  let heard = null; // the server's last word, and when it came
  let last = null; // what the previous tick showed
  let audio = null;
  let wakeLock = null;
  let alertsOn = true;
  try {
    alertsOn = localStorage.tableAlerts !== "off";
  } catch {
    // Storage is blocked: the choice lasts for this page.
  }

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
    if (!clock || !heard) return;
    const { running, used, length, bankMs, owed, each, turn } = clock.dataset;
    const since = running === "1" ? performance.now() - heard : 0;
    const now = { ...read(+used + since, +length, +bankMs), turn };
    now.low = now.left <= WARNING_MS && now.of > WARNING_MS;
    clock.dataset.phase = now.phase === "empty" ? "penalty" : now.phase;
    clock.toggleAttribute("data-low", now.low);
    write(clock.querySelector("[data-time]"), minutes(now.left));
    write(document.querySelector("[data-bank]"), minutes(now.bankLeft));
    clock.querySelector("[data-ring]").setAttribute("stroke-dasharray", `${now.left / now.of} 1`);
    showPenalty(clock.querySelector("[data-live]"), +owed + now.penalties * +each);
    if (last) alertOn(last, now, clock, +each);
    last = now;
  }

  function showPenalty(notice, owed) {
    const button = notice.querySelector("button");
    notice.hidden = owed < 1;
    write(notice.querySelector("[data-amount]"), String(owed));
    button.value = button.value.replace(/-?\d+$/, owed);
  }

  function alertOn(before, now, clock, penalty) {
    if (now.turn !== before.turn) signal("turn");
    else if (now.penalties > before.penalties && penalty) signal("penalty", clock.querySelector("[data-live] strong").textContent);
    else if (now.phase !== before.phase) signal("bank", now.phase === "bank" ? "Time is up. The bank is running." : "The bank is empty.");
    else if (now.low && !before.low) signal("warning");
  }

  function signal(name, words) {
    if (words) announce(words);
    if (!alertsOn) return;
    const [pitch, pattern] = SIGNALS[name];
    if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(pattern);
    if (audio?.state !== "running") return;
    let start = audio.currentTime;
    pattern.forEach((milliseconds, index) => {
      const end = start + milliseconds / 1000;
      if (index % 2 === 0) {
        const tone = new OscillatorNode(audio, { frequency: pitch, type: "triangle" });
        tone.connect(new GainNode(audio, { gain: 0.4 })).connect(audio.destination);
        tone.start(start);
        tone.stop(end);
      }
      start = end;
    });
  }

  async function stayAwake() {
    if (!document.getElementById("match")) return void wakeLock?.release?.();
    if (document.hidden || !navigator.wakeLock || (wakeLock && !wakeLock.released)) return;
    wakeLock = {};
    wakeLock = await navigator.wakeLock.request("screen").catch(() => null);
  }

  function showAlerts() {
    document.getElementById("alerts")?.setAttribute("aria-pressed", alertsOn);
  }

  document.addEventListener("click", ({ target }) => {
    // Browsers allow sound only after a tap.
    if (document.getElementById("alerts") && window.AudioContext) (audio ??= new AudioContext()).resume();
    if (!target.closest("#alerts")) return;
    alertsOn = !alertsOn;
    showAlerts();
    toast(alertsOn ? "Sound and vibration are on." : "Sound and vibration are off.", "good");
    signal("turn");
    try {
      localStorage.tableAlerts = alertsOn ? "on" : "off";
    } catch {
      // As above.
    }
  });

  document.addEventListener("table:drawn", () => {
    heard = performance.now();
    if (!document.getElementById("clock")) last = { turn: null };
    showAlerts();
    stayAwake();
    tick();
  });
  setInterval(tick, 100);
})();
