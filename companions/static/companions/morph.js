// Makes an element's children match new ones in place. Replacing them would lose the tap of a
// finger that is already down, the focus, and half-typed text.

// The server knows nothing of these: an open <details>, an open popup on Safari 16, a held button.
const PAGES_OWN = ["open", "data-open", "aria-disabled"];

function morph(old, fresh) {
  const unmatched = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((node) => {
    const index = unmatched.findIndex((each) => each.nodeName === node.nodeName && each.id === node.id);
    return [node, index < 0 ? null : unmatched.splice(index, 1)[0]];
  });
  for (const node of unmatched) node.remove();
  let previous = null;
  for (const [node, match] of pairs) {
    const kept = match ?? node;
    const follows = previous && previous.compareDocumentPosition(kept) & Node.DOCUMENT_POSITION_FOLLOWING;
    const inOrder = match instanceof Element && (!previous || follows);
    // Moving an element would blur it, so text is made to fit around elements.
    if (!inOrder) old.insertBefore(kept, previous ? previous.nextSibling : old.firstChild);
    if (match) morphNode(match, node);
    previous = kept;
  }
}

function morphNode(old, fresh) {
  if (!(old instanceof Element)) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  const saved = savedValue(fresh);
  const wasSaved = savedValue(old);
  for (const { name } of [...old.attributes]) {
    if (!PAGES_OWN.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morph(old, fresh);
  // table.js fills the calculator's entries, since it knows which are still on their way.
  if (saved !== wasSaved && !old.matches("[data-entry]") && old !== document.activeElement) old.value = saved;
}

// A field's value as the server gave it.
function savedValue(element) {
  if (element.matches("select")) return (element.querySelector("[selected]") ?? element.options[0]).value;
  return element.matches("input") ? element.defaultValue : null;
}
