// Answers requests from the Python benchmarks: a line of JSON in, a line of JSON out.
'use strict';
const readline = require('node:readline');
const peer = require('./peer');
const { decide } = require('./player');
const { replay } = require('./referee');

const RANDOM_PLAYER = 4;

// Turns and seconds of whole games between tmai's random players.
function speed({ games, seed }) {
  peer.seedRandom(seed);
  let turns = 0;
  let unfinished = 0;
  const start = performance.now();
  for (let i = 0; i < games; i++) {
    peer.newGame({ level: RANDOM_PLAYER, faction: 'random' });
    try {
      peer.runGame((type) => { turns += type === S_ACTION; });
    } catch {
      unfinished++;
    }
  }
  return { turns, unfinished, seconds: (performance.now() - start) / 1000 };
}

const calls = { decide, replay, speed };
console.log = () => {};
readline.createInterface({ input: process.stdin }).on('line', (line) => {
  const request = JSON.parse(line);
  let reply;
  try {
    reply = { result: calls[request.call](request) };
  } catch (error) {
    reply = { error: String(error.message ?? error) };
  }
  process.stdout.write(`${JSON.stringify(reply)}\n`);
});
