// Draws what the server sends, and sends what the player clicks. It knows no rule of Hearts.

const NO_SUCH_SEAT = 4404;
const SIGNS = { C: "♣", D: "♦", S: "♠", H: "♥" }; // In the order of a hand: black, red, black, red.
const RANKS = "23456789TJQKA";

let socket;
let latest; // The last update.
let story = []; // This hand's events.
const selected = new Set();

const $ = (id) => document.getElementById(id);
const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
const rank = (card) => card[0].replace("T", "10");
const symbols = (cards) => cards.map((card) => rank(card) + SIGNS[card[1]]).join(" ");
const order = (card) => Object.keys(SIGNS).indexOf(card[1]) * RANKS.length + RANKS.indexOf(card[0]);
const count = (number, thing) => `${number} ${thing}${Math.abs(number) === 1 ? "" : "s"}`;
// The two marks keep a name that is written right to left from turning its sentence round.
const names = (seats) =>
  new Intl.ListFormat("en").format(seats.map((seat) => `\u2068${latest.names[seat]}\u2069`));

// Strings become text nodes, never markup, so any name is safe to show.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function cardFace(tag, card) {
  const corner = element("span", "corner", rank(card), element("br", ""), SIGNS[card[1]]);
  const face = element(tag, `card ${card[1]}`, corner, element("span", "pip", SIGNS[card[1]]));
  face.dataset.card = card;
  face.ariaLabel = symbols([card]);
  return face;
}

function drawFelt({ view, started, seat_names, people, present }) {
  const players = view.hand_sizes.length;
  const place = (made, seat) => {
    made.style.setProperty("--angle", `${(seat - view.seat) / players}turn`);
    return made;
  };
  const plates = latest.names.map((name, seat) => {
    const role = !people.includes(seat) ? "bot" : present.includes(seat) ? seat_names[seat] : "away";
    const details = [element("i", "", role), element("span", "", count(view.points[seat], "point"))];
    const plate = element("div", "seat", element("bdi", "", name), element("small", "", ...details));
    plate.classList.toggle("waiting", started && view.waiting_for.includes(seat));
    return place(plate, seat);
  });
  // A finished trick stays until the next card is led.
  const trick = view.table.length ? { leader: view.leader, cards: view.table } : view.tricks.at(-1);
  const cards = (trick?.cards ?? []).map((card, index) => {
    const seat = (trick.leader + index) % players;
    const face = place(cardFace("div", card), seat);
    if (!view.table.length) face.classList.add(seat === trick.winner ? "winner" : "taken");
    return face;
  });
  $("felt").replaceChildren(...plates, ...cards);
}

function drawHand({ view, legal, started }) {
  const cards = started ? view.hand.toSorted((one, other) => order(one) - order(other)) : [];
  // The buttons are kept while the cards are the same, so no update takes a click or the focus.
  if (cards.join() !== [...$("hand").children].map((button) => button.dataset.card).join()) {
    $("hand").replaceChildren(...cards.map((card) => cardFace("button", card)));
  }
  for (const button of $("hand").children) {
    const card = button.dataset.card;
    button.ariaPressed = view.phase === "passing" ? selected.has(card) || view.passed.includes(card) : null;
    button.classList.toggle("illegal", legal.length > 0 && !legal.includes(card));
    button.classList.toggle("received", !view.tricks.length && view.received.includes(card));
  }
}

const owes = (phase) =>
  latest.started && latest.view.phase === phase && latest.view.waiting_for.includes(latest.view.seat);

function statusLine({ view, started, people, ready }) {
  if (ready.includes(view.seat)) return `Waiting for ${names(people.filter((seat) => !ready.includes(seat)))}.`;
  if (!started) return "Start when everyone is here. Bots play the empty seats.";
  if (view.phase === "game_over") return `${names(view.winners)} won the game.`;
  if (view.phase === "hand_over") return describe(story.at(-1));
  if (owes("passing")) return `Choose ${count(view.rules.pass_count, "card")} to pass.`;
  if (owes("playing")) return view.table.length ? "Your turn." : "Your lead.";
  if (owes("moon_choice")) return "You shot the moon!";
  return `Waiting for ${names(view.waiting_for)}.`;
}

function drawPrompt({ view, started, ready, people, present }) {
  $("status").textContent = statusLine(latest);
  document.title = started && view.waiting_for.includes(view.seat) ? "Your move – Hearts" : "Hearts";
  $("ready").hidden = (started && view.waiting_for.length > 0) || ready.includes(view.seat);
  $("ready").textContent = !started ? "Start" : view.phase === "game_over" ? "New game" : "Next hand";
  $("pass").hidden = !owes("passing");
  $("pass").disabled = selected.size !== view.rules.pass_count;
  $("pass").textContent = `Pass to ${names([(view.seat + view.pass_offset) % view.hand_sizes.length])}`;
  $("add").hidden = $("subtract").hidden = !owes("moon_choice");
  const absent = people.filter((seat) => !present.includes(seat));
  $("replace_absent").hidden = !absent.length;
  $("replace_absent").textContent = `Let a bot play for ${names(absent)}`;
}

function drawSheet({ view }) {
  const row = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  $("sheet").replaceChildren(
    row("th", ["", ...latest.names]),
    ...view.sheet.map(({ scores }, index) => row("td", [index + 1, ...scores])),
    row("th", ["Total", ...view.totals]),
  );
  $("scores").scrollTop = $("scores").scrollHeight;
}

function describe({ type, passed, received, trick, row }) {
  switch (type) {
    case "passes_exchanged":
      return `You passed ${symbols(passed)} and received ${symbols(received)}.`;
    case "trick_taken":
      return `${names([trick.winner])} took ${symbols(trick.cards)}` +
        (trick.points ? ` for ${trick.points}.` : ".");
    case "hand_scored":
      return row.shooter === null ? "The hand is over." : `${names([row.shooter])} shot the moon!`;
  }
}

function draw() {
  for (const part of [drawFelt, drawHand, drawPrompt, drawSheet]) part(latest);
  $("log").replaceChildren(...story.map(describe).filter(Boolean).reverse().map((line) => element("li", "", line)));
  if (document.activeElement !== $("name")) $("name").value = latest.names[latest.view.seat];
}

function receive(message) {
  if (message.type === "error") return ($("error").textContent = message.message);
  for (const event of message.events) {
    if (event.type === "hand_dealt") story = [];
    story.push(event);
    $("error").textContent = "";
  }
  latest = message;
  if (!owes("passing")) selected.clear();
  draw();
}

function connect() {
  const secret = encodeURIComponent(location.hash.slice(1));
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/seat?secret=${secret}`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onopen = () => (document.body.inert = false);
  socket.onclose = ({ code }) => {
    document.body.inert = true;
    $("status").textContent =
      code === NO_SUCH_SEAT ? "This link is not a seat at this table. Ask the host for yours." : "Reconnecting…";
    if (code !== NO_SUCH_SEAT) setTimeout(connect, 1000);
  };
}

$("hand").onclick = ({ target }) => {
  const card = target.closest(".card")?.dataset.card;
  if (!card) return;
  // The server is asked even for a dimmed card, since its refusal tells the player why.
  if (latest.view.phase !== "passing") return send({ type: "play", card });
  if (!selected.delete(card) && owes("passing") && selected.size < latest.view.rules.pass_count) selected.add(card);
  draw();
};
$("pass").onclick = () => send({ type: "pass", cards: [...selected] });
$("ready").onclick = $("replace_absent").onclick = ({ target }) => send({ type: target.id });
$("add").onclick = $("subtract").onclick = ({ target }) => send({ type: "moon", choice: target.id });
$("name").oninput = ({ target }) => target.value.trim() && send({ type: "name", name: target.value });
onhashchange = () => location.reload();
connect();
