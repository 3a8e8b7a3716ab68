// Shows a glossary term's definition on tap, hover and focus. Without this, the term leads to its rule.
(() => {
  const box = Object.assign(document.createElement("div"), { className: "definition", id: "definition", hidden: true });
  const [name, meaning, link] = ["strong", "p", "a"].map((tag) => box.appendChild(document.createElement(tag)));
  link.textContent = "Read the rule";
  link.tabIndex = -1; // Enter on the term goes to the same place.
  meaning.id = "definition-text";
  // A popover also shows above an open dialog. Safari 16 has none, and shows it as a fixed box.
  if (box.showPopover) box.popover = "manual";
  let shown, timer;

  const termAt = (target) => target.closest?.("a.term[data-definition]");

  function place() {
    const term = shown.getBoundingClientRect();
    if (!shown.isConnected || term.bottom < 0 || term.top > innerHeight) return hide();
    const fitsBelow = term.bottom + box.offsetHeight + 72 < innerHeight;
    const widest = document.documentElement.clientWidth - box.offsetWidth - 8;
    box.style.left = `${Math.max(8, Math.min(term.left, widest))}px`;
    box.style.top = `${fitsBelow ? term.bottom + 6 : Math.max(8, term.top - box.offsetHeight - 6)}px`;
  }

  function show(term) {
    clearTimeout(timer);
    if (term === shown) return;
    hide();
    shown = term;
    name.textContent = term.dataset.term;
    meaning.textContent = term.dataset.definition;
    link.href = term.href;
    term.setAttribute("aria-describedby", meaning.id);
    (term.closest("dialog") ?? document.querySelector("main")).append(box);
    box.hidden = false;
    box.showPopover?.();
    place();
  }

  function hide() {
    clearTimeout(timer);
    shown?.removeAttribute("aria-describedby");
    shown = null;
    box.hidden = true;
    box.remove();
  }

  document.addEventListener("click", (event) => {
    const term = termAt(event.target);
    const wantsTheRule = event.detail === 0 || event.ctrlKey || event.metaKey || event.shiftKey;
    if (term && !wantsTheRule) {
      event.preventDefault();
      event.stopPropagation();
      show(term);
    } else if (!box.contains(event.target)) hide();
  }, true);

  // iOS sends no click for a tap on the page's background.
  document.addEventListener("pointerup", ({ target }) => {
    if (!termAt(target) && !box.contains(target)) hide();
  });

  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType !== "mouse") return;
    const term = termAt(target);
    clearTimeout(timer);
    if (term) timer = setTimeout(show, 150, term);
    else if (shown && !box.contains(target)) timer = setTimeout(hide, 250);
  });

  document.addEventListener("focusin", ({ target }) => {
    if (termAt(target)) show(target);
    else if (!box.contains(target) && !target.contains(box)) hide();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !shown) return;
    event.preventDefault(); // A dialog around the term stays open.
    hide();
  });

  for (const change of ["scroll", "resize", "htmx:afterSwap"]) {
    addEventListener(change, () => shown && place(), { capture: true, passive: true });
  }
})();
