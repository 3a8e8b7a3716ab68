// Shows each {% moment %} in the reader's own time zone.
(() => {
  const DAY = { day: "numeric", month: "short", year: "numeric" };
  const FORMS = { day: DAY, minute: { ...DAY, hour: "2-digit", minute: "2-digit" } };

  function localise() {
    for (const time of document.querySelectorAll("time[data-local]")) {
      const text = new Date(time.dateTime).toLocaleString("en-GB", FORMS[time.dataset.local]);
      if (time.textContent !== text) time.textContent = text;
    }
  }

  new MutationObserver(localise).observe(document.body, { subtree: true, childList: true });
  localise();
})();
