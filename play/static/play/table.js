// Full card faces, the names of counters, and auto-play: for the board and for a rule's examples.
// Each example on a page brings this file, so only the first copy acts.
window.cardTable ??= (() => {
  const PAUSE_MS = 1100;
  const TIP_MS = 2500;
  const faces = new Map();
  const playing = new Map(); // a player's id: its timer
  const surveys = new Map(); // a player's id: where its cards lay before the swap
  const make = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });
  const sheet = make("dialog", "sheet");
  const peek = make("div", "peek");
  const tip = make("p", "tip");
  let peeked, tipTimer;
  sheet.setAttribute("aria-label", "Card");
  peek.setAttribute("aria-hidden", "true");

  // Nothing, if it can't be fetched.
  function faceOf(card) {
    const url = `${card.closest("[data-faces]").dataset.faces}?code=${encodeURIComponent(card.dataset.card)}`;
    if (!faces.has(url)) {
      const fetched = fetch(url).then((answer) => (answer.ok ? answer.text() : Promise.reject(answer)));
      faces.set(url, fetched.catch(() => (faces.delete(url), "")));
    }
    return faces.get(url);
  }

  // The card's statuses and what lies on it, which the table may have had to cut short.
  function stateOf(card) {
    const list = make("p", "row");
    const piece = card.parentElement;
    const said = [...piece.querySelectorAll(":scope > .marks > i, :scope > .turn, :scope > .parts .pawn")];
    for (const each of said) {
      const words = each.title || each.getAttribute("aria-label") || (each.firstElementChild ?? each).textContent;
      list.append(make("span", "badge", words));
    }
    return said.length ? list : "";
  }

  async function openSheet(card) {
    const content = make("div", "stack tight");
    content.innerHTML = await faceOf(card);
    if (!content.innerHTML) content.append(make("p", "", card.textContent));
    const close = make("button", "button", "Close");
    close.addEventListener("click", () => sheet.close());
    content.append(stateOf(card), close);
    sheet.replaceChildren(content);
    document.body.append(sheet);
    sheet.showModal();
    close.focus();
  }

  function place(popup, beside) {
    document.body.append(popup);
    const box = beside.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = popup;
    const isAbove = box.top - height > 16;
    const isAside = !isAbove && box.bottom + height + 16 > innerHeight;
    const aside = box.right + width + 16 < innerWidth ? box.right + 8 : box.left - width - 8;
    popup.style.left = `${Math.max(8, Math.min(isAside ? aside : box.left, innerWidth - width - 8))}px`;
    popup.style.top = `${isAbove ? box.top - height - 8 : isAside ? Math.max(8, innerHeight - height - 8) : box.bottom + 8}px`;
  }

  async function showPeek(card) {
    peeked = card;
    peek.remove();
    const face = card && await faceOf(card);
    if (!face || peeked !== card || !card.isConnected) return;
    peek.innerHTML = face;
    peek.append(stateOf(card));
    place(peek, card);
  }

  // A finger can't rest on an icon to learn its name.
  function showTip(titled) {
    tip.textContent = titled.title;
    place(tip, titled);
    clearTimeout(tipTimer);
    tipTimer = setTimeout(() => tip.remove(), TIP_MS);
  }

  function keepPlaying(id) {
    const player = document.getElementById(id);
    const next = player?.querySelector("[data-next]");
    clearTimeout(playing.get(id));
    // A person's choice only pauses it.
    if (!next && !player?.querySelector(".asking")) playing.delete(id);
    player?.querySelector("[data-auto]")?.setAttribute("aria-pressed", playing.has(id));
    if (next && playing.has(id)) playing.set(id, setTimeout(() => next.click(), PAUSE_MS));
  }

  function switchAuto(id) {
    clearTimeout(playing.get(id));
    if (!playing.delete(id)) playing.set(id, 0);
    keepPlaying(id);
  }

  document.addEventListener("click", (event) => {
    const { target } = event;
    tip.remove();
    if (target === sheet) return sheet.close();
    const auto = target.closest("[data-auto]");
    if (auto) return switchAuto(auto.closest("[data-player]").id);
    if (!target.closest(".table") || event.ctrlKey || event.metaKey) return;
    showPeek(null);
    if (event.defaultPrevented) return; // it chose something
    const card = target.closest("[data-card]");
    const titled = target.closest(".table [title]:not(button)");
    if (card) {
      event.preventDefault();
      openSheet(card);
    } else if (titled?.title) showTip(titled);
  });

  document.addEventListener("pointermove", ({ target, pointerType }) => {
    const card = pointerType === "mouse" ? target.closest?.(":is(.zone, .named) :not(.held) > [data-card]") : null;
    if (card !== peeked) showPeek(card);
  });

  // The board moves its own cards, as it may first tell what happened.
  document.addEventListener("htmx:beforeSwap", ({ detail: { target } }) => {
    if (target.matches(".watch [data-player]")) surveys.set(target.id, cardFlights.survey(target.querySelector(".table")));
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    showPeek(null);
    for (const [id, before] of surveys) cardFlights.fly(before, document.querySelector(`#${id} .table`));
    surveys.clear();
    for (const id of [...playing.keys()]) keepPlaying(id);
  });

  for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, () => [...playing.keys()].forEach(switchAuto));
  }

  // An example that has just been opened on a rule's page comes into view.
  function showNewExamples() {
    for (const example of document.querySelectorAll(".scenario .watch:not([data-shown])")) {
      example.dataset.shown = "";
      const show = () => example.scrollIntoView({ block: example.offsetHeight > innerHeight * 0.7 ? "start" : "nearest" });
      show();
      for (const link of example.querySelectorAll("link")) link.addEventListener("load", show);
    }
  }

  document.addEventListener("htmx:load", showNewExamples);
  showNewExamples();
  return { faceOf, stateOf, openSheet };
})();
