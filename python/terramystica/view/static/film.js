// The steps that Python drew (film.py), and which of them is shown. The page knows no rule: a step
// says only what markup each slot holds, and what to write under it.
import { add } from "./dom.js";

export const film = {
  steps: [],
  seats: [],
  grades: [],
  starts: [], // the steps in which a round begins
  at: 0,
  get last() {
    return this.steps.length - 1;
  },
  get step() {
    return this.steps[this.at];
  },
};

const loadListeners = [];
const stepListeners = [];
export const onLoad = (listener) => loadListeners.push(listener);
export const onStep = (listener) => stepListeners.push(listener);

export const roundName = (round) => (round ? `Round ${round}` : "Set-up");
export const stockOf = (index, seat, column) =>
  film.steps[index].stock[seat * film.columns.length + film.columns.indexOf(column)];

export function addDot(parent, seat) {
  add(parent, "span", { class: "dot" }).style.background = film.seats[seat].color;
}

// Each step comes with only what changed, and here gets the whole of it.
function unpack({ kept, steps, slots, fragments, tags }) {
  const markup = fragments.map((pieces) => pieces.map((piece) => tags[piece]).join(""));
  film.steps.length = kept;
  for (const step of steps) {
    const before = film.steps.at(-1);
    step.frame = new Map(before?.frame);
    step.changed = [];
    for (let i = 0; i < step.draw.length; i += 2) {
      step.frame.set(slots[step.draw[i]], markup[step.draw[i + 1]]);
      if (before) step.changed.push(slots[step.draw[i]]);
    }
    step.stock = [...(before?.stock ?? [])];
    for (let i = 0; i < step.stocks.length; i += 2) step.stock[step.stocks[i]] = step.stocks[i + 1];
    film.steps.push(step);
  }
}

// A fault is shown on the first step of its move. An outlook holds from the last until the next.
function attachGrades() {
  const faults = new Map();
  const outlooks = new Map();
  for (const grade of film.grades) {
    outlooks.set(grade.after - 1, grade);
    if (grade.loss > (faults.get(grade.before)?.loss ?? 0)) faults.set(grade.before, grade);
  }
  let outlook = film.grades[0];
  film.steps.forEach((step, index) => {
    const opensMove = step.move !== film.steps[index - 1]?.move;
    step.fault = opensMove ? faults.get(step.move) : undefined;
    outlook = outlooks.get(step.move) ?? outlook;
    step.outlook = outlook;
  });
}

export function load(data) {
  const { parts, seats, tiles, sources, columns, grades, kept } = data;
  const sameSeats = JSON.stringify(seats) === JSON.stringify(film.seats);
  const sameGrades = JSON.stringify(grades) === JSON.stringify(film.grades);
  Object.assign(film, { parts, seats, tiles, sources, columns, grades });
  unpack(data);
  attachGrades();
  const { steps } = film;
  film.starts = steps.flatMap((step, i) => (step.round === steps[i - 1]?.round ? [] : [i]));
  film.at = Math.min(film.at, film.last);
  // Listeners are told how many steps look as they did.
  for (const listener of loadListeners) listener(sameSeats && sameGrades ? kept : 0);
}

export function go(index) {
  if (!film.steps.length) return; // the board is still waiting for its game
  film.at = Math.max(0, Math.min(film.last, index));
  for (const listener of stepListeners) listener();
}
