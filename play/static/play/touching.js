// Playing by touch: pick a card, and the places where it can go light up.
// It only presses the buttons in the list of options, which says what each is about and aims at.
(() => {
  const all = (selector) => [...document.querySelectorAll(`#match ${selector}`)];
  const find = (selector) => document.querySelector(`#match ${selector}`);
  const make = (tag, className) => Object.assign(document.createElement(tag), { className });
  const placesOf = (option) => option.dataset.to.split("|").filter(Boolean);
  const labelOf = (option) => option.querySelector("span").textContent;
  const named = (ref) => (ref ? all(`.table :is([data-ref="${CSS.escape(ref)}"], [data-place="${CSS.escape(ref)}"])`) : []);
  const isAboutACard = (option) => named(option.dataset.for).some((each) => each.querySelector(":scope > [data-card]"));
  let held = null; // the piece that is picked
  let pointer = "mouse";

  // Equal options are merged in the list, but each copy of a card takes its own.
  function optionsFor(ref) {
    return all(".options button").filter((option) => option.dataset.for === ref);
  }

  function take(option, place = "") {
    find('[name="place"]').value = placesOf(option).length > 1 ? place : "";
    option.click();
    find('[name="place"]').value = "";
  }

  function light(options) {
    for (const each of all(".drop")) each.remove();
    for (const each of all(".lit")) each.classList.remove("lit");
    for (const place of new Set(options.flatMap(placesOf))) {
      const going = options.filter((option) => placesOf(option).includes(place));
      for (const spot of named(place)) {
        const drop = Object.assign(make("button", "drop"), { type: "button", title: going.map(labelOf).join(" / ") });
        const where = spot.querySelector(".zone-name, .called, strong, .pawn")?.textContent.trim() ?? "";
        drop.setAttribute("aria-label", `${drop.title}: ${where}`);
        drop.addEventListener("click", (event) => {
          event.preventDefault();
          if (going.length === 1) take(going[0], place);
          else offer(going, place);
        });
        spot.classList.add("lit");
        spot.append(drop);
      }
    }
  }

  function offer(options, place) {
    const buttons = options.map((option) => {
      const button = Object.assign(make("button", "button primary"), { type: "button", textContent: labelOf(option) });
      button.addEventListener("click", () => take(option, place));
      return button;
    });
    find(".picked-options").replaceChildren(...buttons);
    find(".picked").hidden = false;
    buttons[0].focus({ preventScroll: true });
  }

  async function pick(piece, options) {
    putBack();
    held = piece;
    piece.classList.add("held");
    find(".table").classList.add("picking");
    light(options);
    offer(options);
    find(".lit")?.scrollIntoView({ block: "nearest" });
    const card = piece.querySelector(":scope > [data-card]") ?? named(piece.dataset.ref).map((each) => each.querySelector(":scope > [data-card]")).find(Boolean);
    const face = card && await cardTable.faceOf(card);
    if (held !== piece || !face) return;
    find(".picked-face").innerHTML = face;
    find(".picked-face").append(cardTable.stateOf(card));
  }

  function putBack() {
    held?.classList.remove("held");
    held = null;
    find(".table")?.classList.remove("picking");
    find(".picked-face")?.replaceChildren();
    if (find(".picked")) find(".picked").hidden = true;
    light(all(".options button").filter((option) => !isAboutACard(option)));
  }

  function putBackAndRefocus() {
    const card = held?.firstElementChild;
    putBack();
    card?.focus({ preventScroll: true });
  }

  function point(option, className) {
    for (const each of all(`.${className}`)) each.classList.remove(className);
    if (!option) return;
    for (const each of [option, ...[option.dataset.for, ...placesOf(option)].flatMap(named)]) each.classList.add(className);
  }

  function showHint() {
    const id = find("[data-hinted]")?.dataset.hinted;
    point(all(".options button").find((option) => option.value === id), "hinted");
  }

  document.addEventListener("pointerdown", (event) => { pointer = event.pointerType; });

  // Before table.js, which shows the face of a card that wasn't chosen.
  document.addEventListener("click", (event) => {
    const { target } = event;
    if (target.closest("[data-put-back]")) return putBackAndRefocus();
    if (target.closest(".picked-face .card-head") && held?.querySelector("[data-card]")) {
      event.preventDefault();
      return cardTable.openSheet(held.querySelector("[data-card]"));
    }
    if (!target.closest("#match:not([aria-busy]) .table") || target.closest(".drop") || event.ctrlKey || event.metaKey) return;
    const piece = target.closest(":is([data-card], button)")?.parentElement;
    const options = piece?.matches(".offered") ? optionsFor(piece.dataset.ref) : [];
    if (!options.length) return piece ? undefined : putBack();
    event.preventDefault();
    if (piece === held) return putBack();
    // A finger has had no chance to read the card.
    const hasRead = !isAboutACard(options[0]) || (pointer === "mouse" && event.detail > 0);
    if (hasRead && options.length === 1 && placesOf(options[0]).length < 2) take(options[0]);
    else pick(piece, options);
  }, true);

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !document.querySelector("dialog[open]") && find(".picked:not([hidden])")) putBackAndRefocus();
  });

  for (const name of ["pointerover", "focusin"]) {
    document.addEventListener(name, ({ target }) => point(target.closest?.(".options button"), "pointed"));
  }

  document.addEventListener("board:shown", () => { putBack(); showHint(); });
  document.addEventListener("htmx:afterSettle", showHint);
  putBack();
  showHint();
})();
