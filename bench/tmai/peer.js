// Loads lvandeve/tmai from the checkout in $TMAI, and names its things as ledgers do.
// tmai is a set of browser scripts, so all that it defines becomes a global here.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');

const blank = () => ({ style: {}, appendChild() {}, removeChild() {} });
globalThis.window = globalThis;
globalThis.document = { body: blank(), createElement: blank };
const page = fs.readFileSync(path.join(process.env.TMAI, 'index.html'), 'utf8');
for (const filename of page.match(/(?<=src=")\w+\.js/g)) {
  vm.runInThisContext(fs.readFileSync(path.join(process.env.TMAI, filename), 'utf8'), { filename });
}
globalThis.addLog = () => {};
globalThis.localStorageSupported = () => false;

// Two-way tables between a ledger's names and tmai's constants.
function table(pairs) {
  const byName = new Map(pairs.map(([name, value]) => [name.toLowerCase(), value]));
  const byValue = new Map(pairs.map(([name, value]) => [value, name]));
  return { id: (name) => byName.get(name.toLowerCase()), name: (value) => byValue.get(value) };
}
const numbered = (prefix, first, numbers) => numbers.map((n, i) => [prefix + n, first + 1 + i]);
const tiles = table([
  ...numbered('BON', T_BON_BEGIN, [1, 2, 3, 4, 5, 9, 7, 6, 8, 10]),
  ...numbered('FAV', T_FAV_BEGIN, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]),
  ...numbered('TW', T_TW_BEGIN, [6, 7, 1, 4, 2, 5, 3, 8]),
  ...numbered('SCORE', T_ROUND_BEGIN, [1, 2, 3, 4, 5, 6, 7, 8, 9]),
]);
const cults = table(Object.entries({ FIRE: C_F, WATER: C_W, EARTH: C_E, AIR: C_A }));
const colors = table(Object.entries({
  red: R, yellow: Y, brown: U, black: K, blue: B, green: G, gray: S, river: I,
}));
const buildings = table(Object.entries({ D: B_D, TP: B_TP, TE: B_TE, SH: B_SH, SA: B_SA }));
const factionNames = table(factions.map(
  (faction) => [faction.codename.replace('chaosmag', 'chaosmagicians'), faction]));
const spaces = table(Object.entries({
  ACT1: A_POWER_BRIDGE, ACT2: A_POWER_1P, ACT3: A_POWER_2W, ACT4: A_POWER_7C, ACT5: A_POWER_SPADE,
  ACT6: A_POWER_2SPADE, BON1: A_BONUS_SPADE, BON2: A_BONUS_CULT, FAV6: A_FAVOR_CULT,
  ACTA: A_AUREN_CULT, ACTC: A_DOUBLE, ACTE: A_ENGINEERS_BRIDGE, ACTG: A_GIANTS_2SPADE,
  ACTN: A_SANDSTORM, ACTS: A_SWARMLINGS_TP, ACTW: A_WITCHES_D,
}));
const conversions = table(Object.entries({
  '1PW to 1C': A_CONVERT_1PW_1C, '3PW to 1W': A_CONVERT_3PW_1W, '5PW to 1P': A_CONVERT_5PW_1P,
  '1P to 1W': A_CONVERT_1P_1W, '1W to 1C': A_CONVERT_1W_1C, '1VP to 1C': A_CONVERT_1VP_1C,
  '2C to 1VP': A_CONVERT_2C_1VP, '1W to 1P': A_CONVERT_1W_1P,
}));
const upgrades = table(Object.entries({
  TP: A_UPGRADE_TP, TE: A_UPGRADE_TE, SH: A_UPGRADE_SH, SA: A_UPGRADE_SA,
}));
const priestSlots = table([['1', A_CULT_PRIEST1], ['2', A_CULT_PRIEST2], ['3', A_CULT_PRIEST3]]);

// A ledger numbers land within its row, and rivers across the whole board.
const cells = [];
for (let y = 0, river = 0; y < 9; y++) {
  for (let x = 0, land = 1; x < 13; x++) {
    const terrain = standardWorld[13 * y + x];
    if (terrain !== N) cells.push([terrain === I ? `r${river++}` : 'ABCDEFGHI'[y] + land++, 13 * y + x]);
  }
}
const cellTable = table(cells);
const hexes = {
  id: (name) => [cellTable.id(name) % 13, Math.floor(cellTable.id(name) / 13)],
  name: ([x, y]) => cellTable.name(13 * y + x),
};

function seedRandom(seed) {
  let word = BigInt(seed);
  word = Number(BigInt.asUintN(32, (word * 0x9e3779b97f4a7c15n) >> 32n)) || 1;
  Math.random = () => {
    word ^= word << 13;
    word ^= word >>> 17;
    word ^= word << 5;
    return (word >>> 0) / 2 ** 32;
  };
}

// Four players on the original map under the league's options. Tiles not given are drawn.
function newGame({ level, rounds = [], bonus = [], faction = 'choose' }) {
  game = new Game();
  state = new State();
  const options = {
    allai: true, aiAlgorithm: level, numplayers: 4, startplayer: 0,
    presetfaction: [faction, faction, faction, faction],
    presetround: [0, 1, 2, 3, 4, 5].map((i) => (rounds[i] ? tiles.id(rounds[i]) : T_NONE)),
    presetbonus: Object.fromEntries(bonus.map((name) => [tiles.id(name), true])),
    worldGenerator: initStandardWorld, worldMap: 0, finalscoring: 0, fireice: false,
    turnorder: true, newcultistsrule: true,
    bonustilepromo2013: true, towntilepromo2013: true, roundtilepromo2015: true,
  };
  for (const step of [initParams, initWorldForParams, initBoard, initPlayers,
    chooseOrRandomizePlayerFactions, chooseRoundTiles, chooseBonusTiles]) step(options);
  state.type = state.initNewStateType(S_INIT_FACTION);
}

// Runs tmai's own state machine to the end. `played(type)` hears of each accepted decision.
function runGame(played = () => {}) {
  while (state.type !== S_GAME_OVER) {
    let moved = false;
    let refusal = '';
    const next = () => {
      moved = true;
      state.transitionState();
    };
    state.executeActor((seat, choice) => {
      refusal = state.executeResult(seat, choice);
      if (!refusal) {
        played(state.type);
        next();
      }
      return refusal;
    }, next);
    if (!moved) throw new Error(refusal);
  }
}

module.exports = {
  tiles, cults, colors, buildings, factionNames, spaces, conversions, upgrades, priestSlots, hexes,
  seedRandom, newGame, runGame,
};
