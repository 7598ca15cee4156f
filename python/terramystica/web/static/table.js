// The analysis board: the replay page, with a game that can be played on.
import "./additions.js";
import "../../view/static/page.js";
import "./prompt.js";
import "./engine.js";
import "./review.js";
import "./settings.js";
import { film, onStep } from "../../view/static/film.js";
import { rememberStep, stepInAddress } from "../../view/static/steering.js";
import { change, table } from "./session.js";

// The end of a line has no number in the address, so a reload shows the game as it stands by then.
onStep(() => {
  const line = table.lines.length > 1 ? `?line=${table.line}` : "";
  rememberStep(`${location.pathname}${line}${film.at < film.last ? `#${film.at}` : ""}`);
});

const line = Number.parseInt(new URLSearchParams(location.search).get("line"), 10);
const step = stepInAddress();
change("show", { line: Number.isNaN(line) ? null : line }, () => (step >= 0 ? step : film.last));
