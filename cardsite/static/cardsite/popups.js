// Popups are popovers. Safari has those only from version 17, so there this opens and closes them.

const hasPopovers = "showPopover" in HTMLElement.prototype;
document.documentElement.classList.toggle("no-popover", !hasPopovers);

function isPopupOpen(popup) {
  return popup.matches(hasPopovers ? ":popover-open" : "[data-open]");
}

function setPopupOpen(popup, open) {
  if (open === isPopupOpen(popup)) return;
  if (hasPopovers) popup.togglePopover();
  else popup.toggleAttribute("data-open", open);
}

function closePopups(except) {
  for (const popup of document.querySelectorAll("[popover][data-open]")) {
    if (popup !== except) setPopupOpen(popup, false);
  }
}

if (!hasPopovers) {
  // Not `click`, which iOS doesn't send for a tap on the page's background.
  document.addEventListener("pointerup", ({ target }) => {
    if (!target.closest("[popovertarget]")) closePopups(target.closest("[popover]"));
  });

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[popovertarget]");
    const popup = button && document.getElementById(button.getAttribute("popovertarget"));
    if (!popup) return;
    event.preventDefault();
    closePopups(popup);
    const action = button.getAttribute("popovertargetaction");
    setPopupOpen(popup, action === "show" || (action !== "hide" && !isPopupOpen(popup)));
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") closePopups();
  });
}
