// Keeps a campaign's board fresh, sends taps until they arrive, and opens forms in a sheet.
// Forms live outside the board, so nothing that another phone does disturbs one.
(() => {
  const POLL_MS = 1500;
  const TIMEOUT_MS = 10000;
  const board = document.getElementById("board");
  const sheet = document.getElementById("sheet");
  const connection = document.getElementById("connection");
  const url = board.dataset.url;

  // Taps and checklists outlast a reload where the browser allows storage.
  const kept = (name) => { try { return JSON.parse(localStorage.getItem(url + name)) ?? []; } catch { return []; } };
  const keep = (name, list) => { try { localStorage.setItem(url + name, JSON.stringify(list)); } catch { /* kept in memory */ } };
  const outbox = kept("taps");
  const steps = new Set(kept("steps"));
  const stepKey = (box) => `${box.closest("[data-checklist]").dataset.checklist}/${box.id}`;

  function today() {
    const now = new Date();
    return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  }

  function say(text) {
    connection.hidden = !text;
    if (connection.lastChild.textContent !== text) connection.lastChild.textContent = text;
  }

  function decorate() {
    for (const box of board.querySelectorAll("[data-checklist] input")) box.checked = steps.has(stepKey(box));
    for (const goal of board.querySelectorAll("button.goal")) {
      goal.classList.toggle("waiting", outbox.some((tap) => tap.objective === goal.value));
    }
  }

  function show(html) {
    const opened = [...board.querySelectorAll("details[id]:not(.menu)")].map(({ id, open }) => [id, "open", open]);
    const menus = [...board.querySelectorAll(".menu[open]")].map(({ id }) => [id, "open", true]);
    const ticked = [...board.querySelectorAll("[form=play]:checked")].map(({ id }) => [id, "checked", true]);
    const focusable = () => [...board.querySelectorAll("a, button, summary, input[id]")];
    const focused = focusable().indexOf(document.activeElement);
    const twin = document.activeElement;
    board.innerHTML = html;
    for (const [id, name, value] of [...opened, ...menus, ...ticked]) Object.assign(document.getElementById(id) ?? {}, { [name]: value });
    if (focused >= 0) (focusable().find((each) => each.isEqualNode(twin)) ?? focusable()[focused])?.focus({ preventScroll: true });
    decorate();
    announce(`The log has changed. ${board.firstElementChild.dataset.headline}`);
  }

  const request = (address, options) => fetch(address, { signal: AbortSignal.timeout?.(TIMEOUT_MS), ...options });

  // The server knows a tap that it has had before, so sending it again is safe.
  async function sendTaps() {
    while (outbox.length) {
      const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken(), "X-Drawn-For": drawnFor() };
      const answer = await request(`${url}tap/`, { method: "POST", headers, body: new URLSearchParams(outbox[0]) });
      if (answer.status >= 500 || [409, 429].includes(answer.status)) throw new Error("Try again");
      if (!answer.ok) toastRefusal(await answer.json().catch(() => ({})), "That tap wasn't saved.");
      outbox.shift();
      keep("taps", outbox);
    }
  }

  async function poll(whole) {
    const query = new URLSearchParams(location.search);
    query.set("seen", whole ? "" : board.firstElementChild.dataset.stamp);
    const answer = await request(`${url}?${query}`);
    if (answer.status >= 500) throw new Error("Try again");
    if (answer.status === 200) show(await answer.text());
    say(answer.ok ? "" : "This campaign has been deleted, or is no longer shared with you.");
  }

  let turn = Promise.resolve();
  const sync = (whole) => turn = turn.then(sendTaps).then(() => poll(whole)).then(decorate, () => {
    const taps = outbox.length === 1 ? "Your tap is" : `Your ${outbox.length} taps are`;
    say(`The site can't be reached. ${outbox.length ? `${taps} kept, and will be sent.` : "Still trying."}`);
  });

  (async function keepFresh() {
    if (!document.hidden || outbox.length) await sync();
    setTimeout(keepFresh, POLL_MS);
  })();
  // A match played in another tab changes the board, and not the version.
  document.addEventListener("visibilitychange", () => document.hidden || sync(true));
  decorate();

  board.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.id !== "tap") return;
    event.preventDefault();
    const button = event.submitter;
    const tap = { version: form.elements.version.value, [button.name]: button.value, date: today() };
    button.closest(".menu")?.removeAttribute("open");
    outbox.push(tap);
    keep("taps", outbox);
    decorate();
    sync();
  });

  board.addEventListener("change", ({ target }) => {
    if (!target.closest("[data-checklist]")) return;
    steps[target.checked ? "add" : "delete"](stepKey(target));
    keep("steps", [...steps].slice(-200));
  });

  document.addEventListener("click", (event) => {
    const opener = event.target.closest("a[data-sheet]");
    if (opener && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      opener.closest(".menu")?.removeAttribute("open");
      // A form closed by a slip comes back as it was left.
      if (sheet.querySelector("form[data-typed]")?.action === opener.href) sheet.showModal();
      else htmx.ajax("GET", opener.href, { source: sheet, target: sheet });
    } else if (event.target.closest("#sheet [data-close]")) {
      event.preventDefault();
      close();
    }
  });

  function close() {
    sheet.close();
    sheet.replaceChildren();
  }

  sheet.addEventListener("input", ({ target }) => target.form.toggleAttribute("data-typed", true));
  sheet.addEventListener("htmx:load", () => {
    const date = sheet.querySelector("[data-today] [name=date]");
    if (date) date.value = today();
    if (!sheet.open) sheet.showModal();
    sheet.querySelector("[role=alert]:not([hidden]), .errorlist")?.scrollIntoView({ block: "nearest" });
  });
  // A toast would be behind the sheet.
  for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    sheet.addEventListener(name, () => {
      const failure = sheet.querySelector("[data-failure]");
      if (failure) Object.assign(failure, { hidden: false }).scrollIntoView({ block: "center" });
    });
  }
  document.addEventListener("campaign-saved", () => {
    close();
    toast("Saved.", "good");
    sync(true);
  });
})();
