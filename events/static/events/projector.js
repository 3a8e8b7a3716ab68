// Nobody scrolls a projector, so what doesn't fit turns a page every few seconds.

(() => {
  const PAGE_MS = 8000;
  const OVERLAP = 0.85; // a row that was cut off shows whole on the next page

  setInterval(() => {
    for (const part of document.querySelectorAll("[data-rolls]")) {
      const isAtEnd = part.scrollTop + part.clientHeight >= part.scrollHeight - 2;
      part.scrollTo({ top: isAtEnd ? 0 : part.scrollTop + part.clientHeight * OVERLAP });
    }
  }, PAGE_MS);

  const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => null);
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();

  const button = document.querySelector("[data-full-screen]");
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => document.documentElement.requestFullscreen());
})();
