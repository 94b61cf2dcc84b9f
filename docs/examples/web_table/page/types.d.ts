// What client.py sends. messages.d.ts comes with pyhearts, in its `records` folder.

type Card = import("./messages").Card;
type View = import("./messages").View | import("./messages").PublicView;
type Refusal = import("./messages").IllegalMove | { type: "error"; message: string; field?: "name" };
type Incoming = Update | Refusal | { type: "pong" };
type Setting = { type: "name"; name: string } | { type: "level"; level: number };
type Outgoing = import("./messages").Move | Setting | { type: "ready" | "claim" | "replace_absent" };

interface Update {
  type: "update";
  view: View;
  events: import("./messages").GameEvent[];
  started: boolean;
  level: number;
  top_level: number;
  text: {
    name: string;
    status: string;
    buttons: Record<string, string>;
    // For a move of several cards. With `if_empty`, places may stay empty, and that is the button's label.
    selection?: { cards: Card[]; refusal: string; places: { to?: number; prompt?: string }[]; if_empty?: string };
    plates: { name: string; roles: string[]; points: string; total: string; team: number | null }[];
    notes: string[];
    log: string[];
    rules: string[];
  };
}

type Words = Record<string, string> & { cards: Record<Card, string> };
// `chosen` has the lifted cards: one to play, or a selection's, with null in each place that is empty.
type Draw = (update: Update, chosen: (Card | null)[], words: Words) => void;
// A connection calls `offline` when nothing can be sent. `say` fills an element, or with no word empties it.
type Page = { receive(message: Incoming): void; offline(word: string): void; say(id: string, word?: string, detail?: string): void };
