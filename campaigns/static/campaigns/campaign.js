// Keeps a campaign's board fresh, sends taps until they arrive, and opens forms in a sheet.
// Forms live outside the board, so nothing that another phone does disturbs one.
(() => {
  const POLL_MS = 1500;
  const TIMEOUT_MS = 10000;
  const board = document.getElementById("board");
  const sheet = document.getElementById("sheet");
  const connection = document.getElementById("connection");
  const { url, tapUrl } = board.dataset;
  const heading = document.querySelector(".campaign-head h1");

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
    const place = connection.querySelector("[data-text]");
    if (place.textContent !== text) place.textContent = text;
  }

  function decorate() {
    for (const box of board.querySelectorAll("[data-checklist] input")) box.checked = steps.has(stepKey(box));
    for (const goal of board.querySelectorAll("button.goal")) {
      goal.classList.toggle("waiting", outbox.some((tap) => tap[goal.name] === goal.value));
    }
  }

  function show(html) {
    const opened = [...board.querySelectorAll("details[id]:not(.menu)")].map(({ id, open }) => [id, "open", open]);
    const menus = [...board.querySelectorAll(".menu[open]")].map(({ id }) => [id, "open", true]);
    const ticked = [...board.querySelectorAll("[form=play]:checked")].map(({ id }) => [id, "checked", true]);
    const focusable = () => [...board.querySelectorAll("a, button, summary, input[id]")];
    const focused = focusable().indexOf(document.activeElement);
    const twin = document.activeElement;
    const version = board.firstElementChild.dataset.stamp.split("-")[0];
    board.innerHTML = html;
    const { name: title, headline, stamp } = board.firstElementChild.dataset;
    document.title = document.title.replace(heading.textContent, () => title);
    heading.textContent = title;
    for (const [id, name, value] of [...opened, ...menus, ...ticked]) Object.assign(document.getElementById(id) ?? {}, { [name]: value });
    if (focused >= 0) (focusable().find((each) => each.isEqualNode(twin)) ?? focusable()[focused])?.focus({ preventScroll: true });
    decorate();
    if (stamp.split("-")[0] !== version) announce(`The log has changed. ${headline}`);
  }

  const request = (address, options) => fetch(address, { signal: AbortSignal.timeout?.(TIMEOUT_MS), ...options });

  // The server knows a tap that it has had before, so sending it again is safe.
  async function sendTaps() {
    while (outbox.length) {
      const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken(), "X-Drawn-For": drawnFor() };
      const answer = await request(tapUrl, { method: "POST", headers, body: new URLSearchParams(outbox[0]) });
      if (answer.status >= 500 || [409, 429].includes(answer.status)) throw new Error("Try again");
      const refusal = answer.ok ? null : await answer.json().catch(() => ({}));
      if (refusal?.question && !sheet.open) openSheet(refusal.question);
      else if (refusal) toastRefusal(refusal, "That tap wasn't saved.");
      outbox.shift();
      keep("taps", outbox);
    }
  }

  async function poll(whole) {
    const query = new URLSearchParams(location.search);
    query.set("seen", whole ? "" : board.firstElementChild.dataset.stamp);
    const answer = await request(`${url}?${query}`, { headers: { "HX-Request": "true" } });
    if (answer.status >= 500) throw new Error("Try again");
    if (answer.status === 200) show(await answer.text());
    const isGone = [403, 404, 410].includes(answer.status);
    const { detail = "This campaign has been deleted." } = isGone ? await answer.json().catch(() => ({})) : {};
    board.inert = isGone;
    say(isGone ? detail : "");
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

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.matches("#tap, [data-tap]")) return;
    event.preventDefault();
    const button = event.submitter;
    const tap = { version: form.elements.version.value, [button.name]: button.value, date: today() };
    if (sheet.contains(form)) {
      tap.sure = form.elements.sure.value;
      close();
    }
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
      else openSheet(opener.href);
    } else if (event.target.closest("#sheet [data-close]")) {
      event.preventDefault();
      close();
    }
  });

  function openSheet(address) {
    htmx.ajax("GET", address, { source: sheet, target: sheet });
  }

  function close() {
    sheet.close();
    sheet.replaceChildren();
  }

  // Only those who played can have won.
  function offerWinners() {
    const played = [...sheet.querySelectorAll("[name=players]:checked")].map(({ value }) => value);
    for (const box of sheet.querySelectorAll("[name=winners], [name=nobody]")) {
      const isOffered = box.name === "nobody" ? played.length > 0 : played.includes(box.value);
      box.closest("label").hidden = !isOffered;
      box.closest(".field").hidden = !played.length;
      box.checked &&= isOffered;
    }
  }

  sheet.addEventListener("input", ({ target }) => {
    target.form.toggleAttribute("data-typed", true);
    const opposite = { winners: "nobody", nobody: "winners" }[target.name];
    for (const box of sheet.querySelectorAll(`[name=${opposite}]`)) box.checked &&= !target.checked;
    offerWinners();
    // The question was about what the form held before.
    const sure = sheet.querySelector("button[name=sure] span");
    if (sure) sure.textContent = "Save";
  });
  sheet.addEventListener("htmx:load", () => {
    const date = sheet.querySelector("[data-today] [name=date]");
    if (date) date.value = today();
    offerWinners();
    if (!sheet.open) sheet.showModal();
    sheet.querySelector("form > [role=alert], .errorlist")?.scrollIntoView({ block: "nearest" });
  });
  // A toast would be behind the sheet.
  for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    sheet.addEventListener(name, ({ detail: { xhr } }) => {
      const failure = sheet.querySelector("[data-failure]");
      if (!failure) return;
      const isJson = xhr?.getResponseHeader("Content-Type")?.includes("json");
      failure.querySelector("[data-text]").textContent = isJson
        ? JSON.parse(xhr.responseText).detail
        : "the site can't be reached. What you wrote is still here, so try again.";
      Object.assign(failure, { hidden: false }).scrollIntoView({ block: "center" });
    });
  }
  document.addEventListener("campaign-saved", () => {
    close();
    toast("Saved.", "good");
    sync(true);
  });
})();
