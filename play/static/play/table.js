// Full card faces, choosing by card, and auto-play: for the board and for a rule's examples.
// Each example on a page brings this file, so only the first copy acts.
window.cardTable ??= (() => {
  const PAUSE_MS = 1100;
  const faces = new Map();
  const playing = new Map(); // a player's id: its timer
  const make = (tag, className) => Object.assign(document.createElement(tag), { className });
  const sheet = make("dialog", "sheet");
  const peek = make("div", "peek");
  let pointer = "mouse", peeked;
  sheet.setAttribute("aria-label", "Card");
  peek.setAttribute("aria-hidden", "true");

  function faceOf(card) {
    const url = `${card.closest("[data-faces]").dataset.faces}?code=${encodeURIComponent(card.dataset.card)}`;
    if (!faces.has(url)) {
      const fetched = fetch(url).then((answer) => (answer.ok ? answer.text() : Promise.reject(answer)));
      faces.set(url, fetched.catch(() => (faces.delete(url), "")));
    }
    return faces.get(url);
  }

  function optionsOf(piece) {
    const ref = piece.parentElement.dataset.ref;
    return ref ? [...document.querySelectorAll(".options [data-for]")].filter((each) => each.dataset.for === ref) : [];
  }

  function addButton(parent, className, text, act) {
    const button = parent.appendChild(Object.assign(make("button", className), { textContent: text }));
    button.addEventListener("click", () => { sheet.close(); act?.(); });
  }

  async function openSheet(piece, options) {
    const content = make("div", "stack tight");
    if (piece.dataset.card) content.innerHTML = await faceOf(piece);
    for (const option of options) {
      addButton(content, "button primary", option.querySelector("span").textContent, () => option.click());
    }
    addButton(content, "button", "Close");
    sheet.replaceChildren(content);
    document.body.append(sheet);
    sheet.showModal();
    sheet.querySelector(".button").focus();
  }

  async function showPeek(card) {
    peeked = card;
    peek.remove();
    const face = card && await faceOf(card);
    if (!face || peeked !== card || !card.isConnected) return;
    peek.innerHTML = face;
    document.body.append(peek);
    const box = card.getBoundingClientRect();
    const above = box.top - peek.offsetHeight - 10;
    peek.style.left = `${Math.max(8, Math.min(box.left, innerWidth - peek.offsetWidth - 16))}px`;
    peek.style.top = `${above > 8 ? above : box.bottom + 10}px`;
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

  document.addEventListener("pointerdown", (event) => { pointer = event.pointerType; });

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (target === sheet) return sheet.close();
    const auto = target.closest("[data-auto]");
    if (auto) return switchAuto(auto.closest("[data-player]").id);
    const piece = target.closest("[data-card], [data-ref] > button");
    if (!piece?.closest(".table") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    showPeek(null);
    const options = optionsOf(piece);
    // A finger has had no chance to read the card, so it sees the face first.
    const hasRead = !piece.dataset.card || (pointer === "mouse" && event.detail > 0);
    if (options.length === 1 && hasRead) options[0].click();
    else openSheet(piece, options);
  });

  document.addEventListener("pointermove", ({ target, pointerType }) => {
    const card = pointerType === "mouse" ? target.closest?.(".cell > :not([popover]) [data-card]") : null;
    if (card !== peeked) showPeek(card);
  });

  document.addEventListener("htmx:afterSettle", () => {
    showPeek(null);
    for (const id of [...playing.keys()]) keepPlaying(id);
  });

  for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, () => [...playing.keys()].forEach(switchAuto));
  }
  return true;
})();
