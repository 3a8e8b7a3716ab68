// Tells what the other side did, a beat at a time, on the table as it stood then.
(() => {
  const OWN_MS = 650; // the reader knows their own move
  const LEAST_MS = 800;
  const MOST_MS = 3400;
  const MS_A_LETTER = 24;
  const WHOLE_MS = 25000; // a long story is told faster
  const FETCH_MS = 4000;
  const find = (selector) => document.querySelector(`#match ${selector}`);
  const toggle = document.getElementById("tells");
  let match = document.getElementById("match");
  let before = null; // what was on show before the swap
  let story = null;

  const isWanted = () => toggle?.checked;

  function stageOf(beat) {
    const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(FETCH_MS) };
    beat.stage ??= fetch(beat.dataset.stage, options)
      .then((answer) => (answer.ok ? answer.text() : ""))
      .then((html) => new DOMParser().parseFromString(html, "text/html").querySelector(".stage"))
      .catch(() => null);
    return beat.stage;
  }

  function settle(scrollTop) {
    document.dispatchEvent(new Event("board:staged"));
    find(".felt").scrollTop = scrollTop;
  }

  function show(stage) {
    const cards = cardFlights.survey(find(".table"));
    const { scrollTop } = find(".felt");
    find(".stage").replaceWith(stage);
    settle(scrollTop);
    cardFlights.fly(cards, find(".table"));
  }

  async function tellNext() {
    const told = story;
    clearTimeout(told.timer);
    const place = ++told.place;
    const beat = told.beats[place];
    const stage = beat && await stageOf(beat);
    if (story !== told || place !== told.place) return;
    if (!stage) return finish();
    show(stage);
    find(".table :is(.new, .changed)")?.scrollIntoView({ block: "nearest" });
    find(".telling ol").replaceChildren(beat);
    find(".telling progress").value = (place + 1) / (told.beats.length + 1);
    if (told.beats[place + 1]) stageOf(told.beats[place + 1]);
    const reading = Math.min(LEAST_MS + MS_A_LETTER * beat.innerText.length, MOST_MS, WHOLE_MS / told.beats.length);
    told.timer = setTimeout(tellNext, "own" in beat.dataset ? OWN_MS : Math.max(reading, LEAST_MS));
  }

  function finish() {
    const hadFocus = find(".telling").contains(document.activeElement);
    clearTimeout(story.timer);
    find(".telling").hidden = true;
    find(".dock-body").inert = false;
    match.removeAttribute("aria-busy");
    show(story.last);
    story = null;
    document.dispatchEvent(new CustomEvent("board:shown", { detail: { hadFocus } }));
  }

  function begin(hasMovedOn) {
    // A move that arrives meanwhile is told after the rest.
    const untold = story && hasMovedOn ? story.beats.slice(story.place + 1) : [];
    const beats = [...untold, ...document.querySelectorAll("#match .telling li")];
    clearTimeout(story?.timer);
    story = null;
    if (!isWanted() || document.hidden || find(".curtain") || !beats.length) {
      settle(before.scrollTop);
      cardFlights.fly(before.cards, find(".table"));
      return document.dispatchEvent(new CustomEvent("board:shown", { detail: { hadFocus: before.hadFocus } }));
    }
    story = { beats, place: -1, last: find(".stage") };
    story.last.replaceWith(before.stage);
    match.setAttribute("aria-busy", "true");
    find(".dock-body").inert = true;
    find(".telling ol").replaceChildren();
    find(".telling").hidden = false;
    settle(before.scrollTop);
    if (before.hadFocus) find('[data-tell="skip"]').focus({ preventScroll: true });
    tellNext();
  }

  // A poll swaps the board with no `htmx:beforeSwap`, so its script sends `board:leaving`.
  function survey() {
    before = {
      stage: find(".stage"),
      cards: cardFlights.survey(find(".table")),
      scrollTop: find(".felt").scrollTop,
      hadFocus: match.contains(document.activeElement),
    };
  }

  document.addEventListener("htmx:beforeSwap", ({ detail }) => detail.target === match && survey());
  document.addEventListener("board:leaving", survey);

  document.addEventListener("htmx:afterSwap", () => {
    const old = match;
    match = document.getElementById("match");
    if (match === old) return;
    before ??= { stage: old.querySelector(".stage"), cards: [] };
    begin(match.dataset.version !== old.dataset.version);
    before = null;
  });

  // While it is told, the table is a picture: a tap on it only hurries the story on.
  document.addEventListener("click", (event) => {
    const pressed = event.target.closest("[data-tell]")?.dataset.tell;
    if (!story || !(pressed || event.target.closest("#match .felt"))) return;
    event.preventDefault();
    event.stopPropagation();
    if (pressed === "skip") finish();
    else tellNext();
  }, true);

  document.addEventListener("keydown", ({ key }) => story && key === "Escape" && finish());

  if (toggle) {
    toggle.checked = localStorage.telling !== "off";
    toggle.addEventListener("change", () => { localStorage.telling = toggle.checked ? "on" : "off"; });
  }
})();
