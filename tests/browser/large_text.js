// What is cut off or scrolls sideways on this page, as a list of short descriptions.
() => {
  const width = document.documentElement.clientWidth;
  const name = (element) => `${element.localName}.${[...element.classList].join(".")}`;
  const faults = new Set(document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : []);

  // How the nearest box that would hide part of this rectangle does so, if any does.
  function cut(rectangle, element) {
    for (let box = element; box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box);
      const edge = box.getBoundingClientRect();
      if (style.clipPath !== "none") return ""; // for screen readers only
      const isWider = rectangle.left < edge.left - 1 || rectangle.right > edge.right + 1;
      const isTaller = rectangle.top > edge.bottom - rectangle.height / 2;
      if (isWider && style.overflowX !== "visible") return `is cut off by ${name(box)}`;
      if (isTaller && ["hidden", "clip"].includes(style.overflowY)) return `is cut off by ${name(box)}`;
      if (isWider && box.matches(".button, .chip, .badge, .panel, .tile")) return `spills out of ${name(box)}`;
      if (style.position === "fixed") break;
    }
    return rectangle.left < -1 || rectangle.right > width + 1 ? "is off the screen" : "";
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const { data, parentElement: element } = texts.currentNode;
    if (!data.trim() || element.closest("svg") || !element.checkVisibility({ visibilityProperty: true })) continue;
    range.selectNodeContents(texts.currentNode);
    const fault = [...range.getClientRects()].map((line) => cut(line, element)).find(Boolean);
    if (fault) faults.add(`${name(element)} ${fault}`);
  }
  return [...faults];
}
