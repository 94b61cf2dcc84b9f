// Turns the player's clicks and keys into messages, and has each update drawn.

import { connect, send } from "./connection.js";
import { $, draw, drawWords, field, heldCards, write } from "./draw.js";
import { recall, remember } from "./storage.js";

const DOUBLE_CLICK = { milliseconds: 500, pixels: 12 };
const WORDS = await (await fetch("words.json")).json();
const LANGUAGE_KEY = "pyhearts-language";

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
    const wasOffline = isOffline();
    setOffline(false);
    if ("field" in message) write("name_error", message.message);
    else if ("message" in message) showError(message.message, true);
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
    setOffline(true);
    write("status", words[word]);
  },
  say: (id, word, detail) => write(id, [word && words[word], detail].filter(Boolean).join("\n")),
};

const moment = ({ view, text } = latest) =>
  JSON.stringify([view.hand_index, "hand" in view && view.hand, text.selection?.cards]);
const redraw = () => draw(latest, chosen, words);
const isOffline = () => document.body.classList.contains("offline");

/** @param {boolean} isOn */
function setOffline(isOn) {
  document.body.classList.toggle("offline", isOn);
  field("seat").disabled = isOn;
}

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
  unanswered = true;
  lastMove = click;
  // The focus leaves what was pressed, so that a second Enter does nothing.
  $("hand").focus({ preventScroll: true });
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

$("main").addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType !== "mouse"));
$("main").onclick = (click) => {
  const button = /** @type {Element} */ (click.target).closest("button");
  if (!button || unanswered || isOffline() || repeatsLastMove(click)) return;
  lastMove = null;
  const { id, dataset, classList } = button;
  const cards = chosen.filter((card) => card !== null);
  if (dataset.card) pressCard(/** @type {Card} */ (dataset.card), classList.contains("illegal"), click);
  else if (id === "send" || id === "play") move(id === "send" ? cards : cards[0], click);
  else if (id === "add" || id === "subtract") move(id, click);
  else if (id === "ready" || id === "claim" || id === "replace_absent") ask({ type: id }, click);
};

// The arrow keys move along the hand, from the first card that may be chosen.
onkeydown = (event) => {
  if (document.activeElement?.closest("aside") || event.altKey || event.ctrlKey || event.metaKey) return;
  const cards = heldCards();
  const index = cards.findIndex((card) => card === document.activeElement);
  const first = cards.findIndex((card) => !card.matches(".illegal"));
  const [left, right] = index < 0 ? [first, first] : [index - 1, index + 1];
  const wanted = { ArrowLeft: left, ArrowRight: right, Home: 0, End: cards.length - 1 }[event.key];
  if (wanted === undefined) return;
  event.preventDefault();
  cards[wanted]?.focus();
};

field("name").onchange = () => {
  const name = field("name").value;
  // The field shows the new name once the table has taken it.
  field("name").value = latest.text.name;
  field("name").blur();
  write("name_error", "");
  send({ type: "name", name });
};
field("level").onchange = () => send({ type: "level", level: Number(field("level").value) });

/** @param {string} language */
function speak(language) {
  words = WORDS[language];
  field("language").value = language;
  drawWords(language, words);
  page.offline("loading");
  connect(language, page);
}

for (const language of Object.keys(WORDS)) {
  const tag = language.replace("_", "-");
  $("language").append(new Option(new Intl.DisplayNames(tag, { type: "language" }).of(tag), language));
}
const address = new URL(location.href);
field("language").onchange = () => {
  remember(LANGUAGE_KEY, field("language").value);
  address.searchParams.delete("language");
  history.replaceState(history.state, "", address);
  speak(field("language").value);
};
onhashchange = () => location.reload();
onpageshow = ({ persisted }) => persisted && location.reload(); // A page that was kept for Back is out of date.

const wanted = [address.searchParams.get("language") ?? recall(LANGUAGE_KEY) ?? "", ...navigator.languages];
speak(wanted.flatMap((tag) => [tag.replace("-", "_"), tag.split("-")[0]]).find((tag) => Object.hasOwn(WORDS, tag)) ?? "en");
