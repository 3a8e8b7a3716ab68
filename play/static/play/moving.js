// Moves cards from where they lay on one table to where they lie on the next.
// Hidden cards have no identity, so what left one zone is paired with what came to another.
window.cardFlights ??= (() => {
  const FLIGHT_MS = 480;
  const APART_MS = 60;
  const MOST_FLIGHTS = 14;
  const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

  function thingsIn(zone) {
    const thing = (name, element, isHeaped) => ({
      name,
      element,
      isHeaped,
      zone: zone.dataset.place,
      seat: zone.dataset.place.split(":")[2],
      box: (isHeaped ? zone : element).getBoundingClientRect(),
    });
    if (zone.matches(".heap")) {
      const names = [...zone.querySelectorAll("[data-card]")].flatMap((card) =>
        Array(Number(card.parentElement.dataset.copies ?? 1)).fill(card.dataset.card));
      return Array.from({ length: Number(zone.dataset.count) }, (_, place) => thing(names[place] ?? "", zone, true));
    }
    const cards = [...zone.querySelectorAll("[data-card], .back")].filter((each) => !each.closest(".track-zone"));
    const tokens = [...zone.querySelectorAll("[data-ref]:not([data-ref='']) > .token")];
    return [
      ...cards.map((card) => thing(card.dataset.card ?? "", card.parentElement, false)),
      ...tokens.map(({ parentElement: token }) => thing(`token ${token.dataset.ref}`, token, false)),
    ];
  }

  function survey(table) {
    if (!table || isCalm()) return [];
    const zones = [...table.querySelectorAll(":is(.zone, .heap, .named):not([data-place=''])")];
    return zones.filter((zone) => getComputedStyle(zone).display !== "none").flatMap(thingsIn);
  }

  const isToken = ({ name }) => name.startsWith("token ");
  const mayBe = (old, now) => (!old.name || !now.name) && !isToken(old) && !isToken(now);
  // From the surest pairing to the least sure.
  const PAIRINGS = [
    (old, now) => old.zone === now.zone && old.name === now.name && !now.isHeaped && old.element.dataset.ref === now.element.dataset.ref,
    (old, now) => old.zone === now.zone && old.name === now.name,
    (old, now) => now.name && old.name === now.name,
    (old, now) => mayBe(old, now) && old.seat === now.seat,
  ];

  function pair(before, after) {
    const left = new Set(before);
    const origins = new Map();
    for (const fits of PAIRINGS) {
      for (const now of after) {
        const old = origins.has(now) ? null : [...left].find((each) => fits(each, now));
        if (!old) continue;
        left.delete(old);
        origins.set(now, old);
      }
    }
    return origins;
  }

  function shift(from, to) {
    const along = (start, size) => from[start] + from[size] / 2 - to[start] - to[size] / 2;
    return `${along("x", "width")}px ${along("y", "height")}px`;
  }

  // What goes onto a pile is no longer on the table, so a stand-in makes the trip.
  function flyToHeap(table, old, now, timing) {
    const ghost = Object.assign(document.createElement("div"), { className: "ghost", inert: true });
    const face = !old.isHeaped && old.element.querySelector(".mini");
    ghost.append(face ? face.cloneNode(true) : Object.assign(document.createElement("span"), { className: "back" }));
    const { width, height } = face ? old.box : { width: 30, height: 42 };
    const frame = table.getBoundingClientRect();
    Object.assign(ghost.style, {
      left: `${old.box.x + (old.box.width - width) / 2 - frame.x}px`,
      top: `${old.box.y + (old.box.height - height) / 2 - frame.y}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    table.append(ghost);
    const end = { translate: shift(now.box, old.box), scale: 0.35, opacity: 0.3 };
    ghost.animate([{}, end], timing).finished.catch(() => {}).then(() => ghost.remove());
  }

  function fly(before, table) {
    if (!before.length) return;
    const after = survey(table);
    const origins = pair(before, after);
    let flights = 0;
    for (const now of after) {
      const old = origins.get(now);
      const timing = { duration: FLIGHT_MS, easing: "ease-in-out", fill: "backwards" };
      if (!old) {
        if (!now.isHeaped) now.element.animate([{ scale: 0.5, opacity: 0 }, {}], timing);
      } else if (old.zone === now.zone) {
        const hasMoved = Math.hypot(old.box.x - now.box.x, old.box.y - now.box.y) > 4;
        const duration = isToken(now) ? FLIGHT_MS : FLIGHT_MS / 2;
        if (hasMoved && !now.isHeaped) now.element.animate([{ translate: shift(old.box, now.box) }, {}], { ...timing, duration });
      } else if (flights < MOST_FLIGHTS) {
        timing.delay = APART_MS * flights++;
        const start = { translate: shift(old.box, now.box), scale: old.isHeaped ? 0.4 : 1, zIndex: 6 };
        if (now.isHeaped) flyToHeap(table, old, now, timing);
        else now.element.animate([start, { zIndex: 6 }], timing);
      }
    }
  }

  return { survey, fly };
})();
