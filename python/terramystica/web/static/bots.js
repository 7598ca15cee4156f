// Lets the bots move at the end of the line shown, a turn at a time and slowly enough to follow.
import { film, onStep } from "../../view/static/film.js";
import { change, isWaiting, positionAt, table } from "./session.js";

const PAUSE = matchMedia("(prefers-reduced-motion)").matches ? 0 : 500;

// The name of the bot that is asked at the end of the line, if one is. At the end of a record that
// was read it waits to be told, since its move opens a line.
export const botAsked = () => table.prompt && table.seats[table.prompt.seat];
export const botToMove = () => table.is_open && botAsked();

let pause = null;

export function reply() {
  if (isWaiting()) {
    pause = setTimeout(reply, 50);
    return;
  }
  const from = film.last;
  change("reply", positionAt(from), () => (film.at >= from ? film.last : undefined));
}

// Looking at an earlier step holds the bots up, so a game between bots can be paused.
onStep(() => {
  clearTimeout(pause);
  if (film.at < film.last || !botToMove()) return;
  const { answer, sealed, seat } = film.step;
  pause = setTimeout(reply, answer || sealed || table.seats[seat] === "" ? PAUSE / 4 : PAUSE);
});
