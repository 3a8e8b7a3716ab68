// Doing a thing once, in the browser: it names each attempt for the server (cardsite/once/), and
// ignores a tap that lands just after the control under the finger has changed.
//
// A control is the same one while it reads the same. If it can come back with a new meaning, it or
// a parent has `data-once`, whose value changes with that meaning.

function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

(() => {
  const CONTROLS = "button, a[href], input[type=submit], [role=button]";
  const HOLD_MS = 550;
  const LONGEST_BEAT_MS = 1200; // of steady taps
  const WATCH_MS = 10000; // an answer may be this slow
  const AWAY_PX = 40;
  const FINGER = [[0, 0], [-12, 0], [12, 0], [0, -12], [0, 12]];

  // What the tab remembers from page to page.
  function recall(name) {
    try {
      return JSON.parse(sessionStorage.getItem(name));
    } catch {
      return null;
    }
  }

  function remember(name, value) {
    try {
      sessionStorage.setItem(name, JSON.stringify(value));
    } catch {
      // Storage is blocked: it lasts for this page.
    }
  }

  // Attempts

  // A form sent again after its answer was seen, by going Back to it, is meant as a new attempt.
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") remember("page", newKey());
  document.addEventListener("formdata", ({ formData }) => {
    if (formData.has("csrfmiddlewaretoken")) formData.set("attempt", recall("page") ?? "");
  }, true);

  // An htmx form keeps its key until it is edited or answered, so a retry with no signal is safe.
  const keys = new WeakMap();
  document.addEventListener("htmx:configRequest", ({ detail: { elt, verb, headers } }) => {
    if (verb !== "post" || !elt.matches("form:not([data-versioned])")) return;
    if (!keys.has(elt)) keys.set(elt, newKey());
    headers["Idempotency-Key"] = keys.get(elt);
  });
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => detail.xhr.status < 500 && keys.delete(detail.elt));
  document.addEventListener("input", ({ target }) => keys.delete(target.form));

  // Taps

  let tap = recall("tap"); // the last one: when, the beat, and what was under each spot of the finger
  remember("tap", null); // it led to this page, and to no later one
  let ignored = 0;
  let timer;
  const held = new Set();

  const isNearTap = ({ clientX, clientY }) => Math.hypot(clientX - tap.spots[0].x, clientY - tap.spots[0].y) < AWAY_PX;

  function meaning(control) {
    if (!control) return "";
    const words = control.textContent.replace(/[\d\s]+/g, ""); // a clock or count may run on it
    const once = control.closest("[data-once]")?.dataset.once;
    return [control.id, control.name, control.value, words, once].join("|");
  }

  function holdFor(beat) {
    clearTimeout(timer);
    timer = setTimeout(release, Math.max(HOLD_MS, beat * 1.5));
  }

  function release() {
    for (const control of held) control.removeAttribute("aria-disabled");
    held.clear();
    for (const spot of tap?.spots ?? []) spot.changed = false;
    ignored = 0;
  }

  function look(spot) {
    const element = document.elementFromPoint(spot.x, spot.y);
    return Object.assign(spot, { element, scrollY, meaning: meaning(element?.closest(CONTROLS)) });
  }

  // What scrolls under the finger hasn't changed.
  function followScroll(spot) {
    const before = spot.meaning;
    if (look(spot).meaning !== before) spot.changed = false;
  }

  const isWatching = () => tap && Date.now() - tap.time < WATCH_MS;

  function watch() {
    if (!isWatching()) return;
    for (const spot of tap.spots) {
      // The news of a scroll comes a frame late.
      if (spot.scrollY !== scrollY && spot.element?.isConnected) followScroll(spot);
      const before = spot.meaning;
      const control = look(spot).element?.closest(CONTROLS);
      if (!control) {
        spot.meaning = before; // the control may come back as it was
        continue;
      }
      if (spot.meaning !== before) {
        spot.changed = true;
        holdFor(tap.beat);
      }
      if (spot.changed && !control.hasAttribute("aria-disabled")) {
        control.setAttribute("aria-disabled", "true");
        held.add(control);
      }
    }
  }

  addEventListener("click", (event) => {
    if (!event.detail) return; // a key or a script
    const control = event.target.closest(CONTROLS);
    const gap = Date.now() - (tap?.time ?? 0);
    const beat = gap < LONGEST_BEAT_MS ? gap : 0;
    if (held.has(control) && control.hasAttribute("aria-disabled") && isNearTap(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      tap.time = Date.now();
      holdFor(tap.beat);
      if (++ignored === 2) toast("The button under your finger has changed. Pause, then tap.", "warn");
      return;
    }
    const isSteady = control && meaning(control) === tap?.tapped;
    const spots = FINGER.map(([x, y]) => look({ x: event.clientX + x, y: event.clientY + y }));
    tap = { time: Date.now(), beat: isSteady ? beat : 0, tapped: meaning(control), spots };
    remember("tap", { ...tap, spots: spots.map((spot) => ({ ...spot, element: null })) });
  }, true);

  addEventListener("scroll", () => {
    if (isWatching()) tap.spots.forEach(followScroll);
  }, { capture: true, passive: true });

  // A mouse that has moved off is being aimed afresh.
  addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || !tap || isNearTap(event)) return;
    release();
    tap = null;
    remember("tap", null);
  });

  new MutationObserver(watch).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["open", "hidden", "data-open", "data-once"],
  });
  document.addEventListener("toggle", watch, true);
  watch();
})();
