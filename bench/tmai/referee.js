// Plays a finished game again under tmai's own rules, from its moves alone.
'use strict';
const peer = require('./peer');
const { tiles, cults, colors, spaces, hexes } = peer;

const make = (type, fields = {}) => Object.assign(new Action(type), fields);
const times = (n, type) => Array.from({ length: n }, () => make(type));

function steps(player, from, to) {
  if (from === to) return [];
  if (player.faction === F_GIANTS) return [A_GIANTS_TRANSFORM];
  const clockwise = (to - from + 7) % 7;
  const passesHome = (player.color - from + 7) % 7 < clockwise;
  const useClockwise = from === player.color || to === player.color ? clockwise <= 3 : !passesHome;
  return useClockwise ? Array(clockwise).fill(A_TRANSFORM_CW) : Array(7 - clockwise).fill(A_TRANSFORM_CCW);
}

function conversion(paid, from, gained, to) {
  if (from === 'p' && to === 'c') return [...times(paid, A_CONVERT_1P_1W), ...times(paid, A_CONVERT_1W_1C)];
  const n = Math.min(paid, gained);
  return times(n, peer.conversions.id(`${paid / n}${from} to ${gained / n}${to}`));
}

// One turn's ledger commands as tmai's actions.
function actionsOf(player, commands) {
  const actions = [];
  const turned = new Map();
  const lastOf = (test) => actions.findLast(test) ?? make(A_NONE);
  const awaiting = (type) => actions.find((action) => action.type === type && !action.co);
  const founder = () => lastOf(actionMightFormTown);
  const dig = (hex, color) => {
    const co = hexes.id(hex);
    const jump = player.faction === F_DWARVES ? A_TUNNEL : A_CARPET;
    if (!turned.has(hex) && onlyReachableThroughFactionSpecial(player, ...co)) actions.push(make(jump, { co }));
    const sandstorm = awaiting(A_SANDSTORM);
    if (sandstorm) sandstorm.co = co;
    else actions.push(...steps(player, turned.get(hex) ?? getWorld(...co), color).map((type) => make(type, { co })));
    turned.set(hex, color);
  };
  const forms = [
    [/^burn (\d+)$/, (n) => actions.push(...times(+n, A_BURN))],
    [/^convert (\d*)(\w+) to (\d*)(\w+)$/, (a, from, b, to) => actions.push(...conversion(+a || 1, from, +b || 1, to))],
    [/^action (\w+)$/, (name) => actions.push(make(spaces.id(name)))],
    [/^dig (\d)$/, (n) => actions.push(...times(+n, A_SPADE))],
    [/^transform (\w+) to (\w+)$/, (hex, color) => dig(hex, colors.id(color))],
    [/^build (\w+)$/, (hex) => {
      if (awaiting(A_WITCHES_D)) return Object.assign(awaiting(A_WITCHES_D), { co: hexes.id(hex) });
      dig(hex, player.color);
      return actions.push(make(A_BUILD, { co: hexes.id(hex) }));
    }],
    [/^upgrade (\w+) to (\w+)$/, (hex, building) => {
      if (awaiting(A_SWARMLINGS_TP)) awaiting(A_SWARMLINGS_TP).co = hexes.id(hex);
      else actions.push(make(peer.upgrades.id(building), { co: hexes.id(hex) }));
    }],
    [/^send p to (\w+)(?: for (\d))?$/, (name, slot) => {
      const cult = cults.id(name);
      actions.push(make(slot ? peer.priestSlots.id(slot) : getAutoSendPriestCultAction(player, cult), { cult }));
    }],
    [/^advance (ship|dig)/, (track) => actions.push(make(track === 'ship' ? A_ADV_SHIP : A_ADV_DIG))],
    [/^bridge (\w+):(\w+)$/, (...ends) => actions.push(make(A_PLACE_BRIDGE, { cos: ends.map(hexes.id) }))],
    [/^connect (\w+)$/, (hex) => actions.push(make(A_CONNECT_WATER_TOWN, { co: hexes.id(hex) }))],
    [/^pass ?(\w*)$/, (tile) => actions.push(make(A_PASS, { bontile: tile ? tiles.id(tile) : T_NONE }))],
    [/^\+(fav\d+)$/, (tile) => lastOf(isUpgradeAction).favtiles.push(tiles.id(tile))],
    [/^\+(tw\d)$/, (tile) => founder().twtiles.push(tiles.id(tile))],
    [/^\+\d?([a-z]+)$/, (name) => {
      lastOf(({ type }) => [A_BONUS_CULT, A_FAVOR_CULT, A_AUREN_CULT].includes(type)).cult = cults.id(name);
    }],
    [/^(?:-|done)/, () => {}],
  ];
  for (const command of commands) {
    const form = forms.find(([pattern]) => pattern.test(command));
    if (!form) throw new Error(`no such move: ${command}`);
    form[1](...form[0].exec(command).slice(1));
  }
  return actions;
}

// Sorts a seat's moves by the question that tmai will ask, and joins those of one turn.
function script(moves) {
  const queues = { faction: [], dwelling: [], bonus: [], leech: [], cult: [], spades: [[], [], [], [], [], []], turns: [] };
  let actionsLeft = 0;
  for (const { decision, in_turn: inTurn, round, commands, stocks } of moves) {
    if (!inTurn) {
      (decision === 'spades' ? queues.spades[round] : queues[decision]).push(...commands);
      continue;
    }
    if (decision === 'action' && actionsLeft === 0) {
      queues.turns.push({ commands: [], stocks });
      actionsLeft = 1;
    }
    queues.turns.at(-1).commands.push(...commands);
    if (commands.includes('action actc')) actionsLeft = 2;
    else if (commands.some((text) => text.startsWith('pass'))) actionsLeft = 0;
    else if (decision === 'action' && !commands.every((text) => /^(connect|burn|convert)/.test(text))) actionsLeft--;
  }
  return queues;
}

const stockOf = (p) => [p.vp, p.c, p.w, p.p, p.pw0, p.pw1, p.pw2, ...p.cult];

function scriptedActor(queues, report) {
  const next = (queue) => {
    if (!queues[queue].length) throw new Error(`it asks for another ${queue} decision`);
    return queues[queue].shift();
  };
  const lastWord = (queue) => next(queue).split(/[ +]/).at(-1);
  return {
    chooseFaction: (seat, done) => done(seat, peer.factionNames.id(lastWord('faction'))),
    chooseInitialDwelling: (seat, done) => done(seat, hexes.id(lastWord('dwelling'))),
    chooseInitialBonusTile: (seat, done) => done(seat, tiles.id(lastWord('bonus'))),
    chooseCultistTrack: (seat, done) => done(seat, cults.id(lastWord('cult'))),
    leechPower: (seat, ...rest) => rest.at(-1)(seat, next('leech').startsWith('leech')),
    doRoundBonusSpade(seat, done) {
      const digs = actionsOf(game.players[seat], queues.spades[state.round]);
      done(seat, digs.map(({ type, co }) => [type, ...co]));
    },
    doAction(seat, done) {
      const { commands, stocks } = next('turns');
      const differs = game.players.find((player) => String(stockOf(player)) !== String(stocks[player.index]));
      if (differs) {
        report.difference ??= `after "${report.turn}": seat ${differs.index} has ${stockOf(differs)}, not ${stocks[differs.index]}`;
      }
      report.turn = commands.join('. ');
      done(seat, actionsOf(game.players[seat], commands));
    },
  };
}

// Gives `scores`, or else its `refusal` of `turn`; and the first `difference` in anyone's goods.
function replay({ position, moves }) {
  peer.newGame(position);
  const report = {};
  for (const player of game.players) {
    player.actor = scriptedActor(script(moves.filter(({ seat }) => seat === player.index)), report);
  }
  try {
    peer.runGame();
    report.scores = game.players.map((player) => player.vp);
  } catch (error) {
    report.refusal = error.message ?? error;
  }
  return report;
}

module.exports = { replay };
