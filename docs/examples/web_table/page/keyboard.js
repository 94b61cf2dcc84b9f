// Play by keyboard: the arrow keys move along the hand, and the focus is never dropped.

import { $, heldCards } from "./draw.js";

const focused = () => heldCards().findIndex((card) => card === document.activeElement);
/** @param {number} index */
const nearest = (index) => heldCards()[Math.max(0, Math.min(index, heldCards().length - 1))];

/** @param {EventTarget | null} stop The hand is one stop for Tab, so a button is one key from any card. */
function setTabStop(stop) {
  for (const card of heldCards()) card.tabIndex = card === stop ? 0 : -1;
}

// If `redraw` takes away what had the focus, it goes to the next card, or to the button that is waited for.
/** @param {() => void} redraw */
export function keepingFocus(redraw) {
  const before = document.activeElement ?? document.body;
  const index = focused();
  const wasAtTable = before.closest("main");
  redraw();
  if (wasAtTable && (!before.isConnected || before.hasAttribute("hidden") || before === $("hand"))) {
    const next = [$("ready"), $("add")].find(({ hidden }) => !hidden) ?? nearest(index) ?? $("hand");
    // After these buttons, Enter pressed twice must not go on to play a card or to deal.
    (before.matches("#send, #claim") ? $("hand") : next).focus({ preventScroll: true });
  }
  setTabStop(heldCards().find((card) => card.getAttribute("tabindex") === "0") ?? heldCards()[0]);
}

$("hand").addEventListener("focusin", ({ target }) => setTabStop(target));

addEventListener("keydown", (event) => {
  if (document.activeElement?.closest("aside") || event.altKey || event.ctrlKey || event.metaKey) return;
  // A key that is held down would play one card after another.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  const wanted = { ArrowLeft: focused() - 1, ArrowRight: focused() + 1, Home: 0, End: Infinity }[event.key];
  if (wanted === undefined || !heldCards().length) return;
  event.preventDefault();
  nearest(wanted).focus();
});
