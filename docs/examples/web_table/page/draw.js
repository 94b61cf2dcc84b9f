// Draws an update. It knows no rule of Hearts, and every word comes from wording.py.

/** @type {Record<string, string>} In the order of a hand: black, red, black, red. */
const SIGNS = { C: "♣", D: "♦", S: "♠", H: "♥" };
const RANKS = "23456789TJQKA";
/** @param {Card} card */
const order = (card) => Object.keys(SIGNS).indexOf(card[1]) * RANKS.length + RANKS.indexOf(card[0]);

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ ($(id));
export const heldCards = () => [...$("hand").querySelectorAll("button")];

/** @type {(id: string, text: string) => void} A screen reader announces every write, so none is repeated. */
export function write(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

/** @type {Draw} */
export function draw(update, chosen, words) {
  for (const part of [drawFelt, drawHand, drawPrompt, drawAside]) part(update, chosen, words);
}

/** @type {(language: string, words: Words) => void} */
export function drawWords(language, words) {
  document.documentElement.lang = language.replace("_", "-");
  document.title = words.title;
  $("hand").ariaLabel = words.hand;
  for (const label of document.querySelectorAll("[data-word]")) {
    label.textContent = words[label.getAttribute("data-word") ?? ""];
  }
}

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children); // Strings become text nodes, never markup, so any name is safe to show.
  return made;
}

/** @type {(tag: string, card: Card) => HTMLElement} */
function cardFace(tag, card) {
  const corner = element("span", "corner", card[0].replace("T", "10"), element("br", ""), SIGNS[card[1]]);
  const face = element(tag, `card ${card[1]}`, corner, element("span", "pip", SIGNS[card[1]]));
  face.dataset.card = card;
  return face;
}

/** @type {Draw} */
function drawFelt({ view, started, text }, chosen, words) {
  const names = text.plates.map(({ name }) => name);
  /** @type {(made: HTMLElement, seat: number) => HTMLElement} */
  const place = (made, seat) => {
    made.style.setProperty("--angle", `${(seat - (view.type === "view" ? view.seat : 0)) / names.length}turn`);
    return made;
  };
  const plates = text.plates.map(({ name, roles, points, total, team }, seat) => {
    const details = element("small", "", ...roles.map((role) => element("i", "", role)), element("span", "", points));
    const parts = [element("bdi", "", name), details, element("strong", "", total)];
    const plate = element("div", team === null ? "seat" : `seat team-${team}`, ...parts);
    plate.classList.toggle("waiting", started && view.waiting_for.includes(seat));
    return place(plate, seat);
  });
  /** @type {(card: Card, seat: number) => HTMLElement} */
  const lay = (card, seat) =>
    Object.assign(place(cardFace("div", card), seat), { role: "img", ariaLabel: `${names[seat]}: ${words.cards[card]}` });

  // A finished trick stays until the next card is led.
  const finished = view.table.length ? undefined : view.tricks.at(-1);
  const cards = (finished?.cards ?? view.table).map((card, index) => {
    const seat = ((finished?.leader ?? view.leader ?? 0) + index) % names.length;
    const face = lay(card, seat);
    if (finished) face.classList.add(seat === finished.winner ? "winner" : "taken");
    return face;
  });
  // Each card of a scatter pass lies before the player who will get it, until the cards change hands.
  if (view.type === "view" && new Set(view.pass_route).size > 1) {
    for (const card of view.hand) {
      const seat = view.passed_to[card] ?? text.selection?.places[chosen.indexOf(card)]?.to;
      if (seat !== undefined) cards.push(lay(card, seat));
    }
  }
  $("felt").replaceChildren(...plates, ...cards);
}

/** @type {Draw} */
function drawHand({ view, started, text }, chosen, words) {
  if (view.type !== "view") return;
  const cards = started ? view.hand.toSorted((one, other) => order(one) - order(other)) : [];
  const allowed = text.selection?.cards ?? (view.legal.length ? view.legal : cards);
  // A card keeps its button while it is held, so that no update takes a click or the focus.
  for (const button of heldCards()) if (!cards.some((card) => card === button.dataset.card)) button.remove();
  cards.forEach((card, index) => {
    const next = heldCards()[index] ?? null;
    const button = next?.dataset.card === card ? next : $("hand").insertBefore(cardFace("button", card), next);
    const isLifted = chosen.includes(card) || view.passed.includes(card);
    button.tabIndex = -1; // The hand is one stop for Tab, so a button is one key from any card.
    button.ariaLabel = words.cards[card];
    button.ariaPressed = isLifted || text.selection ? String(isLifted) : null;
    button.classList.toggle("illegal", !allowed.includes(card));
    button.classList.toggle("received", !view.tricks.length && view.received.includes(card));
    button.classList.toggle("exposed", view.exposed[view.seat].includes(card));
  });
  $("hand").tabIndex = cards.length ? 0 : -1;
  // A phone keeps room for all the rows that were dealt, so that the table does not jump.
  const dealt = cards.length ? Math.max(...view.hand_sizes) + view.tricks.length : 0;
  $("hand").style.setProperty("--rows", String(Math.ceil(dealt / 7)));
}

/** @type {Draw} */
function drawPrompt({ view, started, text: { status, buttons, selection } }, chosen, words) {
  const emptyPlace = selection?.places[chosen.indexOf(null)];
  write("status", emptyPlace?.prompt ?? status);
  const owesMove = started && view.type === "view" && view.waiting_for.includes(view.seat);
  document.title = owesMove ? words.your_move : words.title;
  const labels = { ...buttons };
  if (view.type === "view" && chosen[0] && view.legal.includes(chosen[0])) labels.play = words.play;
  if (selection?.if_empty && !chosen.some(Boolean)) labels.send = selection.if_empty;
  for (const button of $("prompt").querySelectorAll("button")) {
    button.hidden = !labels[button.id];
    write(button.id, labels[button.id] ?? "");
  }
  $("send").toggleAttribute("disabled", Boolean(emptyPlace && !selection?.if_empty));
}

/** @type {Draw} */
function drawAside({ view, text, level, top_level }, chosen, words) {
  /** @type {(tag: string, cells: (string | number)[]) => HTMLElement} */
  const row = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", String(cell))));
  $("sheet").replaceChildren(
    row("th", ["", ...text.plates.map(({ name }) => name)]),
    ...view.sheet.map(({ scores }, index) => row("td", [index + 1, ...scores])),
    row("th", [words.total, ...view.totals]),
  );
  for (const [id, lines] of Object.entries({ notes: text.notes, rules: text.rules, log: text.log.toReversed() })) {
    $(id).replaceChildren(...lines.map((line) => element("li", "", line)));
  }
  $("seat").hidden = view.type !== "view";
  if (view.type === "view") field("name").placeholder = text.plates[view.seat].name;
  if (document.activeElement !== $("name")) field("name").value = text.name;
  while ($("level").children.length < top_level) $("level").append(new Option(`${$("level").children.length + 1}`));
  if (field("level").value !== `${level}`) field("level").value = `${level}`;
}
