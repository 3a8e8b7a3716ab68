// The board's keys, focus and scrolling.
(() => {
  const find = (selector) => document.querySelector(`#match ${selector}`);
  const unfolded = new Map(); // seats that the reader has opened or closed
  let hadFocus = false;

  // Brings what can be chosen, or else what has changed, out from behind the dock.
  function showWhatMatters() {
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility?.() ?? true);
    const offered = shown(".table .offered");
    const wanted = offered.length ? offered : shown(".table :is(.new, .changed)");
    if (!wanted.length) return;
    const dock = find(".dock");
    const isPhone = getComputedStyle(dock).position === "fixed";
    const top = isPhone ? 40 : 100;
    const bottom = (isPhone ? dock.getBoundingClientRect().top : innerHeight) - 10;
    const boxes = wanted.map((each) => each.getBoundingClientRect());
    const seenAfter = (move) => boxes.filter((box) => box.top - move > top - 1 && box.bottom - move < bottom + 1).length;
    const moves = [0, ...boxes.flatMap((box) => [box.top - top, box.bottom - bottom])];
    const [distance] = moves.sort((a, b) => seenAfter(b) - seenAfter(a) || Math.abs(a) - Math.abs(b));
    // When not all will fit, the reader keeps their place unless most of it is elsewhere.
    if (seenAfter(distance) < boxes.length && seenAfter(distance) <= 2 * seenAfter(0)) return;
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (distance) scrollBy({ top: distance, behavior: isCalm ? "auto" : "smooth" });
  }

  // As taps.js does for a finger: the key that brought this board takes no option on it, and doesn't
  // lift its curtain, until that key has rested.
  const REST_MS = 550;
  let lastKey = "";
  let restingSince = 0;

  function isTooSoon(event) {
    const isSoon = event.key === lastKey && performance.now() - restingSince < REST_MS;
    if (event.repeat || isSoon) restingSince = performance.now();
    return event.repeat || isSoon;
  }

  function controlFor({ key, target }) {
    if (key === "Enter" || key === " ") return target.closest("#match :is(button, a[href])");
    if (/^[1-9]$/.test(key)) return find(`.options > :nth-child(${key})`);
    return find(`[data-key="${CSS.escape(key.length === 1 ? key.toLowerCase() : key)}"]`);
  }

  document.addEventListener("pointerdown", () => { lastKey = ""; });

  document.addEventListener("keydown", (event) => {
    if (isTyping(event) || document.querySelector("dialog[open]")) return;
    if (event.target.matches(".scroll") && event.key.startsWith("Arrow")) return;
    const control = controlFor(event);
    if (control?.closest("[data-once]") && isTooSoon(event)) return event.preventDefault();
    lastKey = event.key;
    if (!control || event.key === "Enter" || event.key === " ") return;
    event.preventDefault();
    control.click();
  });

  document.addEventListener("click", (event) => {
    const seat = event.target.closest("summary")?.closest("[data-seat]");
    if (seat) unfolded.set(seat.dataset.seat, !seat.open);
    const line = event.target.closest("#match [data-step]");
    if (!line || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    htmx.ajax("GET", line.href, { target: "#match", swap: "outerHTML" });
  });

  document.addEventListener("input", ({ target }) => {
    if (target.id === "scrubber") find("output").value = `${target.value}/${target.max}`;
  });

  document.addEventListener("pointerover", ({ target }) => {
    const ref = target.closest("[data-for]")?.dataset.for;
    for (const piece of document.querySelectorAll(".table [data-ref]")) {
      piece.classList.toggle("pointed", piece.dataset.ref === ref);
    }
  });

  document.addEventListener("htmx:beforeSwap", () => {
    restingSince = performance.now();
    hadFocus = Boolean(document.activeElement.closest("#match"));
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id !== "match") return;
    restingSince = performance.now();
    document.querySelector(".messages")?.remove();
    for (const [seat, isOpen] of unfolded) {
      const mat = find(`[data-seat="${seat}"]`);
      if (mat) mat.open = isOpen || Boolean(mat.querySelector(".offered"));
    }
    if (hadFocus && document.activeElement === document.body) {
      (find("#prompt") ?? find(".dock .primary"))?.focus({ preventScroll: true });
    }
    showWhatMatters();
  });

  showWhatMatters();
})();
