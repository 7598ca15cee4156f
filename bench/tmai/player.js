// Asks tmai's AI for a decision in a given position, and answers in ledger commands.
'use strict';
const peer = require('./peer');
const { tiles, cults, colors, spaces, hexes } = peer;

const count = (names) => {
  const copies = {};
  for (const name of names) copies[tiles.id(name)] = (copies[tiles.id(name)] ?? 0) + 1;
  return copies;
};

function seatPlayer(player, facts) {
  trySetFaction(player, peer.factionNames.id(facts.faction));
  initPlayerFaction(player);
  player.auxcolor = player.color;
  recalculateColorMaps();
  [player.vp, player.c, player.w, player.p, player.pw0, player.pw1, player.pw2, ...player.cult] = facts.stock;
  Object.assign(player, {
    passed: facts.passed, keys: facts.keys, shipping: facts.shipping, digging: facts.digging,
    tunnelcarpetdistance: facts.range, favortiles: count(facts.favors), towntiles: count(facts.towns),
  });
  if (facts.bonus) giveBonusTile(player, tiles.id(facts.bonus));
  for (const name of facts.favors) game.favortiles[tiles.id(name)]--;
  for (const name of facts.towns) game.towntiles[tiles.id(name)]--;
  for (const name of facts.used) player.octogons[spaces.id(name)] = 1;
  for (const [from, to] of facts.bridges) {
    addBridge(...hexes.id(from), ...hexes.id(to), player.color);
    player.bridgepool--;
  }
  for (const [hex, building] of Object.entries(facts.buildings)) {
    const isRiver = building === 'river';
    setBuilding(...hexes.id(hex), isRiver ? B_MERMAIDS : peer.buildings.id(building), player.color);
    if (!isRiver) player[`b_${building.toLowerCase()}`]--;
  }
}

function setPosition(position) {
  peer.newGame(position);
  recalculateColorMaps();
  state.round = position.round;
  state.currentPlayer = position.seat;
  for (const [hex, color] of Object.entries(position.terrain)) setWorld(...hexes.id(hex), colors.id(color));
  position.players.forEach((facts, seat) => facts && seatPlayer(game.players[seat], facts));
  for (const [name, coins] of Object.entries(position.bonus_coins)) game.bonustilecoins[tiles.id(name)] = coins;
  for (const name of position.used) game.octogons[spaces.id(name)] = 1;
  position.slots.forEach((seats, cult) => seats.forEach((seat, slot) => {
    if (seat === null) return;
    game.cultp[cult][slot] = game.players[seat].color;
    game.players[seat].pp--;
  }));
  calculateTownClusters();
}

// tmai turns a hex one step at a time; a ledger names the colour that it ends with.
function transformer(player) {
  const turned = new Map();
  return (commands, type, co) => {
    const hex = hexes.name(co);
    const color = getColorAfterTransformAction(turned.get(hex) ?? getWorld(...co), player, type);
    turned.set(hex, color);
    if (commands.at(-1)?.startsWith(`transform ${hex} `)) commands.pop();
    commands.push(`transform ${hex} to ${colors.name(color)}`);
  };
}

function commandsOf(player, actions) {
  const commands = [];
  const transform = transformer(player);
  const repeat = (pattern, text) => {
    const before = pattern.exec(commands.at(-1));
    if (before) commands.pop();
    commands.push(text(before ? Number(before[1]) + 1 : 1));
  };
  for (const { type, co, cos, cult, bontile, favtiles, twtiles } of actions) {
    const hex = co && hexes.name(co);
    if (spaces.name(type)) commands.push(`action ${spaces.name(type)}`);
    if (type === A_BURN) commands.push('burn 1');
    else if (type === A_SPADE) repeat(/^dig (\d)/, (n) => `dig ${n}`);
    else if (type === A_CONVERT_1W_1P) repeat(/^convert (\d)W to \dP/, (n) => `convert ${n}W to ${n}P`);
    else if (peer.conversions.name(type)) commands.push(`convert ${peer.conversions.name(type)}`);
    else if (isTransformAction(type)) transform(commands, type, co);
    else if (type === A_BUILD || type === A_WITCHES_D) commands.push(`build ${hex}`);
    else if (type === A_SWARMLINGS_TP) commands.push(`upgrade ${hex} to TP`);
    else if (peer.upgrades.name(type)) commands.push(`upgrade ${hex} to ${peer.upgrades.name(type)}`);
    else if (peer.priestSlots.name(type)) commands.push(`send p to ${cults.name(cult)} for ${peer.priestSlots.name(type)}`);
    else if (cult !== C_NONE) commands.push(`+${type === A_AUREN_CULT ? 2 : ''}${cults.name(cult)}`);
    else if (type === A_PLACE_BRIDGE) commands.push(`bridge ${cos.map(hexes.name).join(':')}`);
    else if (type === A_CONNECT_WATER_TOWN) commands.push(`connect ${hex}`);
    else if (type === A_ADV_SHIP) commands.push('advance ship');
    else if (type === A_ADV_DIG) commands.push('advance dig');
    else if (type === A_PASS) commands.push(bontile === T_NONE ? 'pass' : `pass ${tiles.name(bontile)}`);
    for (const tile of [...favtiles, ...twtiles]) commands.push(`+${tiles.name(tile)}`);
  }
  return commands;
}

// The first answer that the AI hands to its callback.
function ask(question) {
  let answer;
  question((_, choice) => {
    answer ??= choice;
    return '';
  });
  return answer;
}

const withoutTiles = (commands) => commands.filter((text) => !/^\+(FAV|TW)/.test(text)).join('. ');

// `barred` holds turns that were refused: the AI then picks the best of the others.
function chooseTurn(player, barred) {
  const refused = new Set(barred.map(withoutTiles));
  const listActions = getPossibleActions;
  if (refused.size) {
    getPossibleActions = (...args) => listActions(...args).filter(
      (actions) => !refused.has(withoutTiles(commandsOf(player, actions))));
  }
  try {
    return commandsOf(player, ask((done) => player.actor.doAction(player.index, done)));
  } finally {
    getPossibleActions = listActions;
  }
}

const DECISIONS = {
  faction: ({ actor, index }) => [`setup ${peer.factionNames.name(ask((done) => actor.chooseFaction(index, done)))}`],
  dwelling: ({ actor, index }) => [`build ${hexes.name(ask((done) => actor.chooseInitialDwelling(index, done)))}`],
  bonus: ({ actor, index }) => [`pass ${tiles.name(ask((done) => actor.chooseInitialBonusTile(index, done)))}`],
  cult: ({ actor, index }) => [`+${cults.name(ask((done) => actor.chooseCultistTrack(index, done)))}`],
  action: (player, { barred }) => chooseTurn(player, barred),
  town(player) {
    player.actor.updateScoreActionValues_(player, state.round);
    townSelected = [];
    return [`+${tiles.name(player.actor.getPreferredTownTile_(player, getPossibleTownTiles(player, [])))}`];
  },
  leech(player, { offer }) {
    const power = actualLeechAmount(player, offer.power);
    const accepts = ask((done) => player.actor.leechPower(
      player.index, offer.from, power, power - 1, state.round, offer.taken, offer.waiting, done));
    return [accepts ? 'leech' : 'decline'];
  },
  spades(player, { spades }) {
    player.spades = spades;
    const commands = [];
    const transform = transformer(player);
    for (const [type, ...co] of ask((done) => player.actor.doRoundBonusSpade(player.index, done))) {
      if (type !== undefined) transform(commands, type, co);
    }
    return commands;
  },
};

function decide(request) {
  setPosition(request.position);
  peer.seedRandom(request.seed);
  return DECISIONS[request.decision](game.players[request.position.seat], request);
}

module.exports = { decide };
