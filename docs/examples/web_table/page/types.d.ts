// What client.py sends. messages.d.ts comes with pyhearts, in its `records` folder.

type Card = import("./messages").Card;
type View = import("./messages").View | import("./messages").PublicView;
type Incoming = Update | import("./messages").IllegalMove | { type: "error"; message: string } | { type: "pong" };
type Outgoing = import("./messages").Move | { type: "name"; name: string } | { type: "ready" | "claim" | "replace_absent" };

interface Update {
  type: "update";
  view: View;
  events: import("./messages").GameEvent[];
  started: boolean;
  text: {
    status: string;
    buttons: Record<string, string>;
    // For a move of several cards. With `if_empty`, places may stay empty, and that is the button's label.
    selection?: { cards: Card[]; refusal: string; places: { to?: number; prompt?: string }[]; if_empty?: string };
    plates: { name: string; roles: string[]; points: string; team: number | null }[];
    notes: string[];
    log: string[];
    rules: string[];
  };
}

type Words = Record<string, string> & { cards: Record<Card, string> };
// `chosen` has the lifted cards: one to play, or a selection's, with null in each place that is empty.
type Draw = (update: Update, chosen: (Card | null)[], words: Words) => void;
// A connection calls `offline` when nothing can be sent.
type Page = { receive(message: Incoming): void; offline(word: string): void; warn(word: string, cause: string): void };
