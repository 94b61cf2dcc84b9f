// Turns the player's clicks into messages, and has each update drawn.

import { connect, send } from "./connection.js";
import { $, draw, drawWords, nameField, write } from "./draw.js";
import { keepingFocus } from "./keyboard.js";

const DOUBLE_CLICK = { milliseconds: 500, pixels: 12 };
const WORDS = await (await fetch("words.json")).json();
const languages = /** @type {HTMLSelectElement} */ ($("language"));

/** @type {Words} */ let words; // Those of the player's language.
/** @type {Update} */ let latest;
/** @type {(Card | null)[]} */ let chosen = []; // The lifted cards.
/** @type {MouseEvent | null} */ let lastMove = null; // The click that sent it.
let unanswered = false; // Whether a move is on its way.
let byTouch = false;
let isMoveRefused = false; // Then the error is out of date as soon as the game moves on.

/** @type {Page} */
const page = {
  receive(message) {
    const wasOffline = document.body.classList.contains("offline");
    document.body.classList.remove("offline");
    if ("message" in message) showError(message.message, unanswered);
    if (message.type !== "pong") unanswered = false;
    if (message.type === "update") {
      if (message.events.length && isMoveRefused) showError("");
      latest = message;
      // The tab's history outlives a reload. A choice holds for as long as the hand is the same.
      const isKept = history.state?.moment === moment();
      chosen = isKept ? history.state.chosen : (latest.text.selection?.places ?? []).map(() => null);
    }
    if (latest && (wasOffline || message.type === "update")) redraw();
  },
  offline(word) {
    document.body.classList.add("offline");
    write("status", words[word]);
  },
  warn: (word, cause) => showError(`${words[word]} (${cause})`),
};

const moment = ({ view, text } = latest) =>
  JSON.stringify([view.hand_index, "hand" in view && view.hand, text.selection?.cards]);
const redraw = () => keepingFocus(() => draw(latest, chosen, words));

/** @param {string} sentence */
function showError(sentence, ofMove = false) {
  isMoveRefused = ofMove;
  write("error", sentence);
}

/** @param {typeof chosen} cards */
function choose(cards) {
  chosen = cards;
  history.replaceState({ moment: moment(), chosen }, "");
  showError("");
  redraw();
}

/** @type {(message: Outgoing, click: MouseEvent) => void} */
function ask(message, click) {
  [unanswered, lastMove] = [true, click];
  showError("");
  send(message);
}

/** @type {(choice: import("./messages").Choice, click: MouseEvent) => void} */
function move(choice, click) {
  if (latest.view.type === "view") ask({ type: "move", seat: latest.view.seat, choice }, click);
}

// A move changes what lies under the pointer, so the rest of its double click must do nothing.
/** @param {MouseEvent} click */
function repeatsLastMove({ detail, timeStamp, screenX, screenY }) {
  if (!lastMove || !detail) return false; // A key's click has no count.
  const isSoon = detail > 1 || timeStamp - lastMove.timeStamp < DOUBLE_CLICK.milliseconds;
  return isSoon && Math.hypot(screenX - lastMove.screenX, screenY - lastMove.screenY) < DOUBLE_CLICK.pixels;
}

/** @type {(card: Card, isDimmed: boolean, click: MouseEvent) => void} */
function pressCard(card, isDimmed, click) {
  if (latest.text.selection) {
    if (isDimmed) return showError(latest.text.selection.refusal);
    if (click.detail > 1 && !byTouch) return; // A double click would put the card back at once.
    // A card takes the first empty place, or gives up its own.
    const place = chosen.indexOf(chosen.includes(card) ? card : null);
    if (place >= 0) choose(chosen.with(place, chosen[place] ? null : card));
  } else if (byTouch && click.detail && !isDimmed && !chosen.includes(card)) {
    choose([card]); // A finger can miss, so its first tap only lifts the card.
  } else {
    move(card, click); // Even a dimmed card is sent, since the refusal says why.
  }
}

$("main").onpointerdown = ({ pointerType }) => (byTouch = pointerType !== "mouse");
$("main").onclick = (click) => {
  const button = /** @type {Element} */ (click.target).closest("button");
  if (!button || unanswered || document.body.classList.contains("offline") || repeatsLastMove(click)) return;
  lastMove = null;
  const { id, dataset, classList } = button;
  const cards = chosen.filter((card) => card !== null);
  if (dataset.card) pressCard(/** @type {Card} */ (dataset.card), classList.contains("illegal"), click);
  else if (id === "send" || id === "play") move(id === "send" ? cards : cards[0], click);
  else if (id === "add" || id === "subtract") move(id, click);
  else if (id === "ready" || id === "claim" || id === "replace_absent") ask({ type: id }, click);
};

// A name is sent when the typing pauses: its first letters may be another player's name.
let typing = 0;
nameField.oninput = nameField.onchange = ({ type }) => {
  const name = nameField.value;
  clearTimeout(typing);
  showError("");
  if (name.trim()) typing = setTimeout(() => send({ type: "name", name }), type === "input" ? 800 : 0);
};

/** @param {string} language */
function speak(language) {
  words = WORDS[language];
  languages.value = language;
  drawWords(language, words);
  page.offline("loading");
  connect(language, page);
}

for (const language of Object.keys(WORDS)) {
  const tag = language.replace("_", "-");
  languages.add(new Option(new Intl.DisplayNames(tag, { type: "language" }).of(tag), language));
}
const address = new URL(location.href);
languages.onchange = () => {
  address.searchParams.set("language", languages.value);
  history.replaceState(history.state, "", address);
  speak(languages.value);
};
onhashchange = () => location.reload();

const wanted = [address.searchParams.get("language") ?? "", ...navigator.languages];
speak(wanted.flatMap((tag) => [tag.replace("-", "_"), tag.split("-")[0]]).find((tag) => Object.hasOwn(WORDS, tag)) ?? "en");
