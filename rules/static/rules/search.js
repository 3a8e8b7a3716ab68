// Search as you type, and the keys that go with it. Without this, the box leads to the search page.
(() => {
  const STEPS = { ArrowDown: 1, ArrowUp: -1 };
  const PAUSE = 70;

  function suggest(form, number) {
    const input = form.elements.q;
    const list = Object.assign(document.createElement("div"), { className: "suggestions", id: `suggestions-${number}`, hidden: true });
    const roles = { role: "combobox", "aria-controls": list.id, "aria-expanded": false, "aria-autocomplete": "list" };
    for (const [name, value] of Object.entries(roles)) input.setAttribute(name, value);
    list.setAttribute("role", "listbox");
    list.setAttribute("aria-label", "Results");
    list.tabIndex = -1;
    form.append(list);
    let selected, timer, request;

    function select(option) {
      selected?.removeAttribute("aria-selected");
      selected = option;
      if (!option) return input.removeAttribute("aria-activedescendant");
      option.setAttribute("aria-selected", true);
      option.scrollIntoView({ block: "nearest" });
      input.setAttribute("aria-activedescendant", option.id);
    }

    function show(wanted) {
      list.hidden = !wanted || !list.firstElementChild;
      input.setAttribute("aria-expanded", !list.hidden);
      select(null);
    }

    function cancel() {
      clearTimeout(timer);
      request?.abort();
    }

    async function load() {
      const { signal } = (request = new AbortController());
      try {
        const answer = await fetch(`${form.action}suggestions/?${new URLSearchParams(new FormData(form))}`, { signal });
        if (!answer.ok) throw new Error(answer.statusText);
        list.innerHTML = await answer.text();
      } catch {
        if (signal.aborted) return;
        list.innerHTML = '<a class="hit" href="/offline.html"><strong>Search can\'t be reached</strong> <span>Check your connection, or read a rulebook that is kept on this device.</span></a>';
      }
      for (const [place, option] of [...list.children].entries()) {
        Object.assign(option, { id: `${list.id}-${place}`, tabIndex: -1 }).setAttribute("role", "option");
      }
      show(true);
      list.scrollTop = 0;
      announce(list.querySelector("strong")?.textContent ?? "");
    }

    input.addEventListener("input", () => {
      cancel();
      select(null);
      if (input.value.trim()) timer = setTimeout(load, PAUSE);
      else {
        list.replaceChildren();
        show(false);
      }
    });
    input.addEventListener("focus", () => show(true));

    input.addEventListener("keydown", (event) => {
      if (event.key in STEPS) {
        if (list.hidden) show(true);
        const stops = [null, ...list.children];
        select(stops.at((stops.indexOf(selected ?? null) + STEPS[event.key]) % stops.length));
      } else if (event.key === "Enter" && selected) selected.click();
      else if (event.key === "Escape" && !list.hidden) show(false);
      else return;
      event.preventDefault();
    });

    // Not on blur: closing a phone's keyboard to see more must leave the list open.
    for (const name of ["pointerdown", "focusin"]) {
      document.addEventListener(name, ({ target }) => {
        if (form.contains(target)) return;
        cancel();
        show(false);
      });
    }
  }

  document.querySelectorAll("form[data-suggest]").forEach(suggest);

  document.addEventListener("keydown", (event) => {
    const box = document.querySelector("[data-main-search]") ?? document.querySelector(".site-search [name=q]");
    if (event.key === "/" && !isTyping(event) && !document.querySelector("dialog[open]")) {
      event.preventDefault();
      box.focus();
      box.select();
    } else if (event.key in STEPS && document.querySelector(".search-page")) {
      const links = [...document.querySelectorAll("#results :is(.hit, .answer h2 a, .card-head a, summary, .chip)")];
      const stops = [box, ...links.filter((link) => link.matches("summary") || !link.closest("details:not([open])"))];
      const next = stops.includes(event.target) && stops[stops.indexOf(event.target) + STEPS[event.key]];
      if (!next) return;
      event.preventDefault();
      next.focus();
    }
  });

  document.querySelector(".scope :checked")?.scrollIntoView({ block: "nearest", inline: "nearest" });
})();
