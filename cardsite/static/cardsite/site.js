// What every page shares. Pages work without it.

function toast(text, tone = "bad") {
  const note = Object.assign(document.createElement("p"), { className: "notice", textContent: text });
  note.dataset.tone = tone;
  document.querySelector(".toasts").replaceChildren(note);
  setTimeout(() => note.remove(), tone === "bad" ? 8000 : 3000);
}

// Shows a refusal's JSON, with its way to sign in if it has one.
function toastRefusal({ detail, sign_in: signIn }, otherwise) {
  toast(detail ?? otherwise);
  if (!signIn) return;
  const link = Object.assign(document.createElement("a"), { href: signIn, textContent: "Sign in" });
  document.querySelector(".toasts .notice").append(link);
}

// Tells screen readers of a change that they would otherwise miss.
function announce(text) {
  document.getElementById("announcer").textContent = text;
}

// From the cookie, which follows a sign-in in another tab. Each site has its own name for it.
function csrfToken() {
  const start = `${document.querySelector("meta[name=csrf-cookie]").content}=`;
  return document.cookie.split("; ").find((cookie) => cookie.startsWith(start))?.slice(start.length) ?? "";
}

// The session that this page was drawn for. A write is refused once that has been signed out.
function drawnFor() {
  return document.querySelector("meta[name=drawn-for]").content;
}

function isTyping(event) {
  return event.ctrlKey || event.metaKey || event.altKey ||
    event.target.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=range])");
}

function switchTheme() {
  const root = document.documentElement;
  const wasDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = wasDark ? "light" : "dark";
}

async function copy(field) {
  field.select();
  // Plain HTTP on a home network has no clipboard API.
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(field.value).then(() => true, () => false)
    : document.execCommand("copy");
  toast(copied ? "Copied." : "The text is selected: copy it by hand.", copied ? "good" : "warn");
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-switch-theme]")) switchTheme();
  if (target.closest("[data-print]")) print();
  const copier = target.closest("[data-copy]");
  if (copier) copy(document.getElementById(copier.dataset.copy));
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  for (const menu of document.querySelectorAll(".menu[open]")) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (csrfToken()) detail.headers["X-CSRFToken"] = csrfToken();
  detail.headers["X-Drawn-For"] = drawnFor();
});

document.addEventListener("formdata", ({ formData }) => {
  if (formData.has("csrfmiddlewaretoken")) formData.set("drawn_for", drawnFor());
}, true);

document.addEventListener("htmx:load", ({ target }) => {
  const news = target.closest("[data-announce]") === target ? target : target.querySelector("[data-announce]");
  if (news && target !== document.body) announce(news.dataset.announce);
});

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const isJson = xhr.getResponseHeader("Content-Type")?.includes("json");
  toastRefusal(isJson ? JSON.parse(xhr.responseText) : {}, `That didn't work (error ${xhr.status}). Please try again.`);
});

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, ({ target }) => {
    if (!target.closest("[data-quiet]")) toast("The site can't be reached. Check your connection and try again.");
  });
}

document.querySelector(".game-nav [aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
