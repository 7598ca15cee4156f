// A bot in JavaScript that builds and upgrades when it can, and passes last:
//   terramystica arena "exec:node examples/outside_bot.js" random
const readline = require("node:readline");

const LIKING = { upgrade: 3, build: 3, leech: 2, pass: -1 };
let state = 1;

// All chance comes from the seed of `reset`, so that a run can be repeated.
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}

function choose({ actions, position, seat }) {
  const isRich = position.players[seat].coins > 10;
  const worth = (action) =>
    (LIKING[action.kind] ?? 0) + (isRich && action.kind === "advance" ? 3 : 0) + random();
  const rated = actions.map((action) => [worth(action), action.id]);
  return rated.reduce((best, next) => (next[0] > best[0] ? next : best))[1];
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "hello") console.log(JSON.stringify({ protocol: 1 }));
  if (message.type === "reset") state = 1 + (message.seed % 2147483646);
  if (message.type === "choose") console.log(JSON.stringify({ action: choose(message) }));
});
