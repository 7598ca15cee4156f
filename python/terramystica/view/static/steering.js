// Moving through the steps: keys, buttons, the slider and the address.
import { byId } from "./dom.js";
import { film, go, onLoad, onStep, roundName } from "./film.js";
import { addMenu } from "./tips.js";

let player = null;

function setPlaying(playing) {
  clearInterval(player);
  const advance = () => (film.at < film.last ? go(film.at + 1) : setPlaying(false));
  player = playing ? setInterval(advance, 800) : null;
  const shape = playing ? "M3 1h4v14H3zM9 1h4v14H9z" : "M3 1l12 7-12 7z";
  byId("play").setAttribute("aria-pressed", playing);
  byId("play").querySelector("path").setAttribute("d", shape);
  if (playing && film.at === film.last) go(0);
}

export function seek(index) {
  setPlaying(false);
  go(index);
}

// To the nearest step in `direction` that is wanted, or else to that end of the game.
function seekWhere(direction, isWanted) {
  let index = film.at + direction;
  while (index > 0 && index < film.last && !isWanted(film.steps[index], index)) index += direction;
  seek(index);
}

const byStep = (direction, { shiftKey }) => seekWhere(direction, (it) => !(shiftKey && it.answer));
const byRound = (direction) => seekWhere(direction, (_, index) => film.starts.includes(index));
const KEYS = {
  ArrowLeft: (event) => byStep(-1, event),
  ArrowRight: (event) => byStep(1, event),
  PageUp: () => byRound(-1),
  PageDown: () => byRound(1),
  Home: () => seek(0),
  End: () => seek(film.last),
  m: () => film.grades.length && seekWhere(1, (step) => step.fault),
  " ": () => setPlaying(!player),
};
for (const digit of "123456789") {
  const seat = digit - 1;
  KEYS[digit] = () => film.seats[seat] && seekWhere(1, (it) => it.seat === seat && !it.answer);
}

// A drop-down list keeps ↑ and ↓, and any control that the keyboard has reached keeps Space.
addEventListener("keydown", (event) => {
  const { key, target } = event;
  const ownsKey =
    target.matches("textarea, [type=text], [type=number], dialog *") ||
    (key === " " && target.matches("select, summary, [type=checkbox], button:focus-visible"));
  if (ownsKey || event.altKey || event.ctrlKey || event.metaKey || !KEYS[key]) return;
  event.preventDefault();
  if (film.steps.length) KEYS[key](event);
});
byId("back").onclick = KEYS.ArrowLeft;
byId("next").onclick = KEYS.ArrowRight;
byId("back-round").onclick = KEYS.PageUp;
byId("next-round").onclick = KEYS.PageDown;
byId("play").onclick = KEYS[" "];
byId("slider").oninput = (event) => seek(Number(event.target.value));
// A clicked button would otherwise keep Space for itself.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());

addMenu((name) => {
  const start = film.starts.find((index) => `round-${film.steps[index].round}` === name);
  if (start === undefined) return [];
  const label = `Go to ${roundName(film.steps[start].round).toLowerCase()}`;
  return [{ label, run: () => seek(start), isAside: true }];
});

export const stepInAddress = () => Number.parseInt(location.hash.slice(1), 10);
addEventListener("hashchange", () => seek(stepInAddress() || 0));

// Browsers limit how often the address may change, so it waits for a pause.
let addressTimer = null;
export function rememberStep(fragment) {
  clearTimeout(addressTimer);
  if (location.protocol === "about:") return;
  addressTimer = setTimeout(() => history.replaceState(null, "", fragment), 250);
}

onLoad(() => (byId("slider").max = film.last));
onStep(() => {
  byId("slider").value = film.at;
  byId("count").textContent = `${film.at} / ${film.last}`;
  byId("back").disabled = byId("back-round").disabled = film.at === 0;
  byId("next").disabled = byId("next-round").disabled = film.at === film.last;
});
