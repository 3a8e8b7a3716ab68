// The board's keys, focus and folding parts.
(() => {
  const find = (selector) => document.querySelector(`#match ${selector}`);
  const page = document.querySelector("main");

  // A crowded table is drawn smaller rather than scroll, as far as its words stay legible.
  function fitTable() {
    const [felt, table] = [find(".felt"), find(".table")];
    const smallest = matchMedia("(min-width: 60rem) and (min-height: 30rem)").matches ? 60 : 86;
    table.style.zoom = "";
    if (felt.scrollHeight <= felt.clientHeight) return;
    // Each try lays the table out again, so they start near the answer.
    const nearly = Math.min(Math.ceil((100 * felt.clientHeight) / felt.scrollHeight) + 2, 98);
    for (let percent = nearly; percent >= smallest; percent -= 2) {
      table.style.zoom = percent / 100;
      if (felt.scrollHeight <= felt.clientHeight) return;
    }
    table.style.zoom = "";
  }

  // On a screen too small for the whole table, it brings what can be chosen, or has changed, into sight.
  function showWhatMatters() {
    const felt = find(".felt");
    const wanted = [".offered, .lit", ".new, .changed"].map((kind) => [...felt.querySelectorAll(kind)]).find((found) => found.length);
    if (!wanted || felt.scrollHeight <= felt.clientHeight) return;
    const top = find(".rivals:not(.many) .strip")?.getBoundingClientRect().bottom ?? felt.getBoundingClientRect().top;
    const bottom = find(".near > .strip").getBoundingClientRect().top;
    const boxes = wanted.map((each) => each.closest(".band, .strip").getBoundingClientRect());
    const seenAfter = (move) => boxes.filter((box) => box.top - move > top - 1 && box.bottom - move < bottom + 1).length;
    const moves = [0, ...boxes.flatMap((box) => [box.top - top, box.bottom - bottom])];
    felt.scrollTop += moves.sort((a, b) => seenAfter(b) - seenAfter(a) || Math.abs(a) - Math.abs(b))[0];
  }

  function setShown(button, isShown) {
    button.setAttribute("aria-expanded", isShown);
    page.classList.toggle(`with-${button.dataset.shows}`, isShown);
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
    return find(`.dock-body:not([inert]) [data-key="${CSS.escape(key.length === 1 ? key.toLowerCase() : key)}"]`);
  }

  document.addEventListener("pointerdown", () => { lastKey = ""; });

  document.addEventListener("keydown", (event) => {
    if (isTyping(event) || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") setShown(document.querySelector('[data-shows="notes"]'), false);
    const control = controlFor(event);
    if (control?.closest("[data-once]") && isTooSoon(event)) return event.preventDefault();
    lastKey = event.key;
    if (!control || event.key === "Enter" || event.key === " ") return;
    event.preventDefault();
    control.click();
  });

  document.addEventListener("click", (event) => {
    const toggle = event.target.closest("[data-shows], #unfold");
    const isOpening = toggle?.getAttribute("aria-expanded") === "false";
    if (toggle?.dataset.shows) setShown(toggle, isOpening);
    else toggle?.setAttribute("aria-expanded", isOpening);
    if (toggle) fitTable();
    const line = event.target.closest("#match [data-step]");
    if (!line || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    setShown(document.querySelector('[data-shows="notes"]'), false);
    htmx.ajax("GET", line.href, { target: "#match", swap: "outerHTML" });
  });

  document.addEventListener("input", ({ target }) => {
    if (target.id === "scrubber") find("output").value = `${target.value}/${target.max}`;
  });

  document.addEventListener("htmx:beforeSwap", () => { restingSince = performance.now(); });

  document.addEventListener("board:shown", ({ detail: { hadFocus } }) => {
    restingSince = performance.now();
    document.querySelector(".messages")?.remove();
    if (hadFocus && !find(".dock-body").contains(document.activeElement)) {
      (find("#prompt") ?? find(".dock-body .primary"))?.focus({ preventScroll: true });
    }
    showWhatMatters();
  });

  // A hint takes room from the table, and gives it back when it is folded.
  function makeRoomForHint({ target }) {
    if (!target.closest?.("#hint")) return;
    fitTable();
    showWhatMatters();
  }

  document.addEventListener("htmx:afterSettle", makeRoomForHint);
  document.addEventListener("toggle", makeRoomForHint, true);
  document.addEventListener("board:staged", fitTable);
  addEventListener("resize", fitTable);
  fitTable();
  showWhatMatters();
})();
