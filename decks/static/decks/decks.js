// The builder and the collection: taps, a closer look at a card, and the keyboard.
(() => {
  const FRAGMENT = { "HX-Request": "true" };
  const side = document.getElementById("side");
  const builder = document.querySelector(".builder");

  // Taps go out one at a time and in order, so that a quick run of them is never lost or redrawn stale.
  let queue = Promise.resolve();
  let waiting = 0;

  async function send(action, body) {
    const headers = { ...FRAGMENT, "X-Drawn-For": drawnFor() };
    const response = await fetch(action, { method: "POST", body, headers }).catch(() => null);
    if (!response) return toast("That tap wasn't saved: the site can't be reached.");
    if (response.redirected) return location.assign(response.url);
    if (!response.ok) {
      const refusal = await response.json().catch(() => ({}));
      return toastRefusal(refusal, `That tap wasn't saved (error ${response.status}).`);
    }
    if (side) drawSide(await response.text());
    else showOwned(await response.json());
  }

  function drawSide(html) {
    const focused = side.contains(document.activeElement) ? document.activeElement : null;
    const place = [...side.querySelectorAll("a, button")].indexOf(focused);
    side.innerHTML = html;
    if (focused) {
      const controls = [...side.querySelectorAll("a, button")];
      const same = controls.find((each) => ["name", "value", "href"].every((key) => each[key] === focused[key]));
      (same ?? controls[Math.min(place, controls.length - 1)])?.focus({ preventScroll: true });
    }
    const { held, name, news, announce: spoken } = side.firstElementChild.dataset;
    showName(name);
    const quantities = JSON.parse(held);
    for (const counter of document.querySelectorAll("[data-count]")) {
      showCount(counter, quantities[counter.dataset.count] ?? 0);
    }
    announce(spoken);
    if (news) toast(news, "good");
  }

  // A deck that is named after its leader follows a change of leader.
  function showName(name) {
    const heading = document.querySelector(".deck-head h1");
    document.title = document.title.replace(heading.textContent, () => name);
    heading.textContent = name;
  }

  function showOwned(quantities) {
    const total = document.getElementById("owned-total");
    for (const [code, quantity] of Object.entries(quantities)) {
      const counter = document.querySelector(`[data-count="${CSS.escape(code)}"]`);
      if (!counter) continue;
      if (total) total.textContent = Number(total.textContent) + quantity - Number(counter.textContent);
      showCount(counter, quantity);
      announce(`You own ${quantity}.`);
    }
  }

  function showCount(counter, quantity) {
    counter.textContent = quantity;
    counter.parentElement.classList.toggle("held", quantity > 0);
    counter.parentElement.classList.toggle("full", quantity >= Number(counter.dataset.owned));
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!("taps" in form.dataset)) return;
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form, event.submitter));
    form.closest("dialog")?.close();
    waiting += 1;
    queue = queue.then(() => send(form.action, body)).catch(() => toast("That tap may not have been saved."))
      .finally(() => { waiting -= 1; });
  });

  addEventListener("beforeunload", (event) => {
    if (waiting > 1) event.preventDefault();
  });

  async function peek(address) {
    const response = await fetch(address, { headers: FRAGMENT }).catch(() => null);
    if (!response?.ok) return location.assign(address);
    const dialog = Object.assign(document.createElement("dialog"), { className: "peek", ariaLabel: "Card" });
    dialog.innerHTML = `<div>${await response.text()}</div><form method="dialog"><button class="button quiet">Close</button></form>`;
    dialog.addEventListener("close", () => dialog.remove());
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
    document.body.append(dialog);
    dialog.showModal();
  }

  // On a phone the pool and the deck take turns, each keeping its place.
  const scrolled = { pool: 0, deck: 0 };
  function showView(view) {
    scrolled[builder.dataset.view ?? "pool"] = scrollY;
    builder.dataset.view = view;
    scrollTo(0, scrolled[view]);
    side.querySelector(view === "deck" ? ".to-pool" : ".to-deck").focus({ preventScroll: true });
    history.replaceState({ ...history.state, view }, "");
  }

  // Back from a rule, or a reload, comes to the view that was left.
  if (builder && history.state?.view) builder.dataset.view = history.state.view;

  // A tile shows the face of the version that is being added or removed.
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      const choice = target.closest(".stepper > button")?.parentElement.querySelector(".which input");
      if (choice) choice.checked = true;
    });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-peek], #pool .card-head > a, .deck-grid .card-head > a, a[data-view]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.dataset.view) showView(link.dataset.view);
    else peek(link.href);
  });

  function focusCard(item) {
    item?.querySelector(".stepper button:last-of-type")?.focus();
    item?.closest("li").scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("keydown", (event) => {
    const search = document.querySelector("#card-search [name=q]");
    if (!search || document.querySelector("dialog[open]")) return;
    const items = [...document.querySelectorAll("#results .card-grid > li")];
    const item = event.target.closest("#results li");
    const row = event.target.closest(".stepper, .line") ?? event.target.closest(".version")?.querySelector(".stepper");
    const rows = [...document.querySelectorAll("#results .stepper")];
    const across = items.filter(({ offsetTop }) => offsetTop === items[0].offsetTop).length;
    const step = { ArrowUp: -across, ArrowDown: across }[event.key];
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const button = { "+": "add", "=": "add", "-": "remove" }[event.key];
    if (event.target === search && event.key === "ArrowDown") focusCard(items[0]);
    else if (event.target === search && event.key === "Enter") {
      return document.addEventListener("htmx:afterSettle", () => focusCard(document.querySelector("#results .card-grid > li")), { once: true });
    } else if (isTyping(event)) return;
    else if (event.key === "f") search.select();
    else if (event.key === "d") side?.querySelector(".side-body :is(a, button)")?.focus();
    else if (event.key === "u") document.querySelector("[name=undo]")?.click();
    else if (button && row) row.querySelector(`[name=${button}]`)?.click();
    else if (event.target.matches(".which input")) return;
    else if (sideways && rows.includes(row)) focusCard(rows[rows.indexOf(row) + sideways]);
    else if (step && items.includes(item)) focusCard(items[items.indexOf(item) + step]);
    else return;
    event.preventDefault();
  });
})();
