// Draws an update. It knows no rule of Hearts, and every word comes from wording.py.

const SIGNS = { C: "♣", D: "♦", S: "♠", H: "♥" }; // In the order of a hand: black, red, black, red.
const RANKS = "23456789TJQKA";
const order = (card) => Object.keys(SIGNS).indexOf(card[1]) * RANKS.length + RANKS.indexOf(card[0]);

export const $ = (id) => document.getElementById(id);

// A screen reader announces every write to the status or the error, so the same text is not written again.
export function write(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

// `chosen` has the lifted cards: one to play, or those of a pass, with null for each that is yet to be chosen.
export function draw(update, chosen, words) {
  for (const part of [drawFelt, drawHand, drawPrompt, drawAside]) part(update, chosen, words);
}

export function drawWords(language, words) {
  document.documentElement.lang = language.replace("_", "-");
  document.title = words.title;
  $("hand").ariaLabel = words.hand;
  for (const label of document.querySelectorAll("[data-word]")) label.textContent = words[label.dataset.word];
}

// Strings become text nodes, never markup, so any name is safe to show.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function cardFace(tag, card) {
  const corner = element("span", "corner", card[0].replace("T", "10"), element("br", ""), SIGNS[card[1]]);
  const face = element(tag, `card ${card[1]}`, corner, element("span", "pip", SIGNS[card[1]]));
  face.dataset.card = card;
  return face;
}

const isScatter = (view) => new Set(view.pass_route).size > 1;

function drawFelt({ view, started, names, text }, chosen, words) {
  const place = (made, seat) => {
    made.style.setProperty("--angle", `${(seat - (view.seat ?? 0)) / names.length}turn`);
    return made;
  };
  const plates = text.plates.map(({ roles, points, team }, seat) => {
    const details = element("small", "", ...roles.map((role) => element("i", "", role)), element("span", "", points));
    const plate = element("div", team === null ? "seat" : `seat team-${team}`, element("bdi", "", names[seat]), details);
    plate.classList.toggle("waiting", started && view.waiting_for.includes(seat));
    return place(plate, seat);
  });
  const lay = (card, seat) =>
    Object.assign(place(cardFace("div", card), seat), { role: "img", ariaLabel: `${names[seat]}: ${words.cards[card]}` });

  // A finished trick stays until the next card is led.
  const trick = view.table.length ? { leader: view.leader, cards: view.table } : view.tricks.at(-1);
  const cards = (trick?.cards ?? []).map((card, index) => {
    const seat = (trick.leader + index) % names.length;
    const face = lay(card, seat);
    if (!view.table.length) face.classList.add(seat === trick.winner ? "winner" : "taken");
    return face;
  });
  // Each card of a scatter pass lies before the player who will get it.
  if (view.phase === "passing" && isScatter(view)) {
    cards.push(...text.passes.flatMap(({ to }, index) => (chosen[index] ? [lay(chosen[index], to)] : [])));
    cards.push(...Object.entries(view.passed_to ?? {}).map(([card, to]) => lay(card, to)));
  }
  $("felt").replaceChildren(...plates, ...cards);
  write("kitty", text.kitty);
}

function drawHand({ view, legal, started, text }, chosen, words) {
  const cards = started && view.hand ? view.hand.toSorted((one, other) => order(one) - order(other)) : [];
  // A card keeps its button while it is held, so that no update takes a click or the focus.
  for (const button of [...$("hand").children]) if (!cards.includes(button.dataset.card)) button.remove();
  cards.forEach((card, index) => {
    const next = $("hand").children[index] ?? null;
    const button = next?.dataset.card === card ? next : $("hand").insertBefore(cardFace("button", card), next);
    const passing = view.phase === "passing";
    const barred = text.passes.length ? view.rules.unpassable?.includes(card) : legal.length && !legal.includes(card);
    button.ariaLabel = words.cards[card];
    button.ariaPressed = chosen.includes(card) || (passing ? view.passed.includes(card) : null);
    button.classList.toggle("illegal", Boolean(barred));
    button.classList.toggle("received", !view.tricks.length && view.received.includes(card));
  });
  // A phone keeps room for all the rows that were dealt, so that the table does not jump.
  const dealt = cards.length ? Math.max(...view.hand_sizes) + view.tricks.length : 0;
  $("hand").style.setProperty("--rows", Math.ceil(dealt / 7));
}

function drawPrompt({ view, started, legal, text }, chosen, words) {
  const nextPass = text.passes[chosen.indexOf(null)];
  write("status", nextPass && isScatter(view) ? nextPass.prompt : text.status);
  document.title = started && view.waiting_for.includes(view.seat) ? words.your_move : words.title;
  const labels = { ...text.buttons, play: legal.includes(chosen[0]) ? words.play : "" };
  for (const button of $("prompt").querySelectorAll("button")) {
    button.hidden = !labels[button.id];
    write(button.id, labels[button.id] ?? "");
  }
  $("pass").disabled = Boolean(nextPass);
}

function drawAside({ view, names, text }, chosen, words) {
  const row = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  const items = (lines) => lines.map((line) => element("li", "", line));
  const rowsBefore = $("sheet").children.length;
  $("sheet").replaceChildren(
    row("th", ["", ...names]),
    ...view.sheet.map(({ scores }, index) => row("td", [index + 1, ...scores])),
    row("th", [words.total, ...view.totals]),
  );
  if ($("sheet").children.length !== rowsBefore) $("scores").scrollTop = $("scores").scrollHeight;
  $("rules").replaceChildren(...items(text.rules));
  $("log").replaceChildren(...items(text.log).reverse());
  $("name").parentElement.hidden = !("seat" in view);
  if (document.activeElement !== $("name")) $("name").value = names[view.seat] ?? "";
}
