// An engine that passes its highest cards and plays its lowest.
const rank = (card) => "23456789TJQKA".indexOf(card[0]);

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, type, legal = [], count } = JSON.parse(line);
  const cards = legal.sort((a, b) => rank(a) - rank(b));
  const move = { pass: cards.slice(-count), card: cards[0], moon: "add" }[type];
  console.log(JSON.stringify({ id, move }));
});
