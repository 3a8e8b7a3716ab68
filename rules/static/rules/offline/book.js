// The offline book's search. It is simpler than the site's: rarer words count for more, and names most.
// The address holds what is shown, so Back works: #q=WORDS, #cards=WORDS, or a place in the book.
(() => {
  const MOST = { rules: 12, terms: 3, cards: 12, cardsAlone: 60 };
  const box = document.querySelector("[type=search]");
  const [results, pages] = ["book-results", "book-pages"].map((id) => document.getElementById(id));

  const fold = (text) => text.normalize("NFKD").replace(/\p{M}|['’]/gu, "").toLowerCase();
  const stem = (word) => (word.length > 4 ? word.replace(/(ing|ed|es|e|s)$/, "") : word.replace(/(...)s$/, "$1"));
  const wordsOf = (text) => (fold(text).match(/[\p{L}\p{N}]+/gu) ?? []).map(stem);
  const make = (tag, className, ...children) => {
    const element = Object.assign(document.createElement(tag), { className });
    element.append(...children);
    return element;
  };

  function entry(names, also, text, draw) {
    const weights = new Map();
    for (const [weight, part] of [[1, text], [2, also], [3, names.join(" ")]]) {
      for (const word of wordsOf(part)) weights.set(word, weight);
    }
    return { names: names.map((name) => wordsOf(name).join(" ")), weights, draw };
  }

  function ruleEntry(rule) {
    const [heading, body] = rule.children;
    const draw = () => {
      const start = body.querySelector("p")?.textContent ?? "";
      const link = make("a", "book-hit", make("strong", "", heading.textContent), make("span", "", start));
      return Object.assign(link, { href: `#${rule.id}` });
    };
    return entry([heading.lastElementChild.textContent], rule.dataset.also, body.textContent, draw);
  }

  const termEntry = (term) => entry([term.firstElementChild.textContent], term.dataset.also, "", () => term.cloneNode(true));
  const cardEntry = ({ code, names, text, face }) =>
    entry([...names, code], "", text, () => Object.assign(make("li", ""), { innerHTML: face }));

  let index;
  const indexed = () => (index ??= {
    rules: [...pages.querySelectorAll(".rule")].map(ruleEntry),
    terms: [...pages.querySelectorAll("#book-glossary dl > div")].map(termEntry),
    cards: JSON.parse(document.getElementById("book-cards").textContent).map(cardEntry),
  });

  // The last word may be half typed.
  function weightIn({ weights }, word, isLast) {
    let best = weights.get(word) ?? 0;
    if (isLast && !best) for (const [held, weight] of weights) if (held.startsWith(word)) best = Math.max(best, weight);
    return best;
  }

  function find(entries, words, { needsAll }) {
    const found = words.map((word, place) => entries.map((each) => weightIn(each, word, place === words.length - 1)));
    const rarity = found.map((weights) => Math.log((entries.length + 1) / (weights.filter(Boolean).length || 1)));
    return entries
      .map((each, place) => {
        const weights = found.map((row) => row[place]);
        const score = weights.reduce((sum, weight, word) => sum + Math.sqrt(weight) * rarity[word], 0);
        return { ...each, score, isNamed: each.names.includes(words.join(" ")), weights };
      })
      .filter(({ weights }) => (needsAll ? weights.every(Boolean) : weights.some(Boolean)))
      .sort((a, b) => b.isNamed - a.isNamed || b.score - a.score);
  }

  function section(title, tag, className, found, most) {
    if (!found.length) return "";
    const list = make(tag, className, ...found.slice(0, most).map(({ draw }) => draw()));
    const more = tag === "ul" && found.length > most ? `${most} of ${found.length} cards. Type more to see the others.` : "";
    return make("section", "stack tight", make("h2", "", title), list, more && make("p", "small muted", more));
  }

  function search(asked, cardsAlone) {
    const words = wordsOf(asked);
    const cards = find(indexed().cards, words, { needsAll: true });
    const cardSection = section("Cards", "ul", "grid card-grid", cards, cardsAlone ? MOST.cardsAlone : MOST.cards);
    const sections = cardsAlone ? [] : [
      section("Glossary", "dl", "stack tight", find(indexed().terms, words, { needsAll: true }), MOST.terms),
      section("Rules that may help", "div", "", find(indexed().rules, words, { needsAll: false }), MOST.rules),
    ];
    sections[cards[0]?.isNamed ? "unshift" : "push"](cardSection);
    results.replaceChildren(...sections);
    if (!results.firstElementChild) results.append(make("p", "muted", "Nothing matches. Try fewer or other words."));
  }

  function show({ isTyping } = {}) {
    const asked = new URLSearchParams(location.hash.slice(1));
    const cardsAlone = location.hash.startsWith("#cards=");
    const words = asked.get("cards") ?? asked.get("q") ?? "";
    const wasSearching = pages.hidden;
    pages.hidden = cardsAlone || Boolean(words.trim());
    results.hidden = !pages.hidden;
    document.querySelector("[href='#cards=']").toggleAttribute("data-current", cardsAlone);
    if (!isTyping) box.value = words;
    if (pages.hidden) {
      search(words, cardsAlone);
      scrollTo(0, 0);
    } else if (wasSearching) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }

  box.addEventListener("input", () => {
    const kind = location.hash.startsWith("#cards=") ? "cards" : "q";
    history[pages.hidden ? "replaceState" : "pushState"](null, "", `#${kind}=${encodeURIComponent(box.value)}`);
    show({ isTyping: true });
  });
  box.form.addEventListener("submit", (event) => {
    event.preventDefault();
    box.blur();
  });
  addEventListener("hashchange", () => show());

  const back = document.querySelector("[data-site]");
  if (location.pathname === `${back.dataset.site}offline/`) Object.assign(back, { href: back.dataset.site, hidden: false });
  show();
})();
