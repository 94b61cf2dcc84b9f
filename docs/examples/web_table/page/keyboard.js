// Play by keyboard: the arrow keys move along the hand, and the focus is never dropped.

import { $ } from "./draw.js";

const cards = () => [...$("hand").children];
const nearest = (index) => cards()[Math.max(0, Math.min(index, cards().length - 1))];

// The hand is one stop for the Tab key, so that the Pass button is one key away from any card.
function setTabStop(stop) {
  for (const card of cards()) card.tabIndex = card === stop ? 0 : -1;
}

// If `redraw` takes away what had the focus, it goes to the next card, or to the button that is waited for.
export function keepingFocus(redraw) {
  const before = document.activeElement;
  const index = cards().indexOf(before);
  const wasAtTable = before.closest("main");
  redraw();
  if (wasAtTable && (!before.isConnected || before.hidden || before === $("hand"))) {
    const button = [$("ready"), $("add")].find(({ hidden }) => !hidden);
    (button ?? nearest(index) ?? $("hand")).focus({ preventScroll: true });
  }
  setTabStop(cards().find((card) => card.getAttribute("tabindex") === "0") ?? cards()[0]);
}

$("hand").addEventListener("focusin", ({ target }) => setTabStop(target));

addEventListener("keydown", (event) => {
  if (event.target.closest("aside") || event.altKey || event.ctrlKey || event.metaKey) return;
  // A key that is held down would play one card after another.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  const index = cards().indexOf(event.target);
  const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: Infinity }[event.key];
  if (wanted === undefined || !cards().length) return;
  event.preventDefault();
  nearest(wanted).focus();
});
