// Turns the player's clicks into messages, and has each update drawn.

import { connect, send } from "./connection.js";
import { $, draw, drawWords, write } from "./draw.js";
import { keepingFocus } from "./keyboard.js";

const DOUBLE_CLICK = { milliseconds: 500, pixels: 12 };
const WORDS = await (await fetch("words.json")).json();

let words; // Those of the player's language.
let latest; // The last update.
let chosen = []; // The lifted cards.
let unanswered = false; // Whether a move is on its way.
let lastMove; // The click that sent it.
let byTouch = false;
let isMoveRefused = false; // Then the error is out of date as soon as the game moves on.

const page = {
  receive(message) {
    const wasOffline = document.body.classList.contains("offline");
    document.body.classList.remove("offline");
    if (message.type === "error") showError(message.message, unanswered);
    if (message.type !== "pong") unanswered = false;
    if (message.type === "update") {
      if (message.events.length && isMoveRefused) showError("");
      latest = message;
      // The tab's history outlives a reload. A choice holds for as long as the hand is the same.
      const isKept = history.state?.moment === moment();
      chosen = isKept ? history.state.chosen : latest.text.passes.map(() => null);
    }
    if (latest && (wasOffline || message.type === "update")) redraw();
  },
  offline(word) {
    document.body.classList.add("offline");
    write("status", words[word]);
  },
  warn: (word, cause) => showError(`${words[word]} (${cause})`),
};

const moment = () => JSON.stringify([latest.view.hand_index, latest.view.hand, latest.text.passes.length]);
const redraw = () => keepingFocus(() => draw(latest, chosen, words));

function showError(sentence, ofMove = false) {
  isMoveRefused = ofMove;
  write("error", sentence);
}

function choose(cards) {
  chosen = cards;
  history.replaceState({ moment: moment(), chosen }, "");
  showError("");
  redraw();
}

function move(message, click) {
  [unanswered, lastMove] = [true, click];
  showError("");
  send(message);
}

// A move changes what lies under the pointer, so the rest of its double click must do nothing.
function repeatsLastMove({ detail, timeStamp, screenX, screenY }) {
  if (!lastMove || !detail) return false; // A key's click has no count.
  const isSoon = detail > 1 || timeStamp - lastMove.timeStamp < DOUBLE_CLICK.milliseconds;
  return isSoon && Math.hypot(screenX - lastMove.screenX, screenY - lastMove.screenY) < DOUBLE_CLICK.pixels;
}

function pressCard(button, click) {
  const { card } = button.dataset;
  const isDimmed = button.classList.contains("illegal");
  if (latest.view.phase === "passing") {
    if (isDimmed) return showError(latest.text.unpassable);
    if (click.detail > 1 && !byTouch) return; // A double click would put the card back at once.
    // A card takes the first free place in the pass, or gives up its own.
    const place = chosen.indexOf(chosen.includes(card) ? card : null);
    if (place >= 0) choose(chosen.with(place, chosen[place] ? null : card));
  } else if (byTouch && click.detail && !isDimmed && !chosen.includes(card)) {
    choose([card]); // A finger can miss, so its first tap only lifts the card.
  } else {
    move({ type: "play", card }, click); // Even a dimmed card is sent, since the refusal says why.
  }
}

const main = document.querySelector("main");
main.onpointerdown = ({ pointerType }) => (byTouch = pointerType !== "mouse");
main.onclick = (click) => {
  const button = click.target.closest("button");
  if (!button || unanswered || document.body.classList.contains("offline") || repeatsLastMove(click)) return;
  lastMove = null;
  if (button.dataset.card) pressCard(button, click);
  else if (button.id === "pass") move({ type: "pass", cards: chosen }, click);
  else if (button.id === "play") move({ type: "play", card: chosen[0] }, click);
  else if (["add", "subtract"].includes(button.id)) move({ type: "moon", choice: button.id }, click);
  else move({ type: button.id }, click);
};

// A name is sent when the typing pauses: its first letters may be another player's name.
let typing;
$("name").oninput = $("name").onchange = ({ type, target: { value } }) => {
  clearTimeout(typing);
  showError("");
  if (value.trim()) typing = setTimeout(send, type === "input" ? 800 : 0, { type: "name", name: value });
};

function speak(language) {
  words = WORDS[language];
  $("language").value = language;
  drawWords(language, words);
  page.offline("loading");
  connect(language, page);
}

for (const language of Object.keys(WORDS)) {
  const tag = language.replace("_", "-");
  $("language").add(new Option(new Intl.DisplayNames(tag, { type: "language" }).of(tag), language));
}
const address = new URL(location);
$("language").onchange = ({ target }) => {
  address.searchParams.set("language", target.value);
  history.replaceState(history.state, "", address);
  speak(target.value);
};
onhashchange = () => location.reload();

const wanted = [address.searchParams.get("language") ?? "", ...navigator.languages, "en"];
speak(wanted.flatMap((tag) => [tag.replace("-", "_"), tag.split("-")[0]]).find((tag) => Object.hasOwn(WORDS, tag)));
