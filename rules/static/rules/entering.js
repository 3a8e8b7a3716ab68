// The palette writes a symbol or keyword where the cursor last was. Without this, they are typed.
(() => {
  const form = document.querySelector(".entering");
  let field = form.elements.text;

  function insert(markup) {
    field.setRangeText(`${markup} `, field.selectionStart, field.selectionEnd, "end");
    field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  for (const each of form.querySelectorAll("textarea")) {
    each.selectionStart = each.value.length;
    each.addEventListener("focus", () => (field = each));
  }

  for (const button of form.querySelectorAll("button[data-insert]")) {
    // Taking the focus would close a phone's keyboard.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", () => insert(button.dataset.insert));
  }

  form.querySelector("select[data-insert]")?.addEventListener("change", ({ target }) => {
    if (target.value) insert(target.value);
    target.value = "";
  });
})();
