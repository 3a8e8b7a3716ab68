// The rulebook's table of contents follows the reader.
(() => {
  function followReader(contents) {
    const whole = contents.querySelector("details");
    const list = whole.querySelector("div");
    const wide = matchMedia("(min-width: 60rem)");
    const rules = [...document.querySelectorAll("article.rule")];
    const links = [...contents.querySelectorAll("a")];
    let current;

    function reveal() {
      const top = current.getBoundingClientRect().top - list.getBoundingClientRect().top;
      if (top < 0 || top > list.clientHeight - 60) list.scrollTop += top - list.clientHeight / 2;
    }

    function update() {
      const link = links[Math.max(0, rules.findLastIndex((rule) => rule.getBoundingClientRect().top < 150))];
      if (link === current) return;
      current?.removeAttribute("aria-current");
      (current = link).setAttribute("aria-current", "location");
      const chapter = link.closest("details");
      for (const each of list.children) each.open = each === chapter;
      contents.querySelector("[data-reading]").textContent = chapter.querySelector("summary").textContent;
      reveal();
    }

    whole.open = wide.matches;
    wide.addEventListener("change", () => (whole.open = wide.matches));
    whole.addEventListener("toggle", reveal);
    list.addEventListener("click", ({ target }) => target.closest("a") && (whole.open = wide.matches));
    addEventListener("scroll", update, { passive: true });
    update();
  }

  const contents = document.querySelector(".contents");
  if (contents?.querySelector("a")) followReader(contents);
})();
