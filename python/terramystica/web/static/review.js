// Starts a review on the server, shows how far it is, and fetches its grades.
import { byId } from "../../view/static/dom.js";
import { film } from "../../view/static/film.js";
import { ask } from "./api.js";
import { alarm, change, gamePath, isWaiting, onTable, table } from "./session.js";

let polling = null;

function drawProgress() {
  const { is_running, done = 0, total = 1 } = table.review ?? {};
  const isWhole = film.grades.at(-1)?.after >= film.steps.at(-1).place;
  Object.assign(byId("progress"), { hidden: !is_running, value: done, max: total || 1 });
  byId("review").textContent = is_running ? "Stop" : `Review the ${table.line ? "line" : "game"}`;
  byId("reviewing").hidden = isWhole && !is_running;
  if (is_running) polling ??= setTimeout(follow, 300, "progress");
}

const fetchGrades = () => (isWaiting() ? setTimeout(fetchGrades, 50) : change("show", {}));

async function follow(verb, more) {
  clearTimeout(polling);
  const answer = await ask(`${gamePath}/${verb}`, { line: table.line, ...more }).catch(alarm);
  polling = null;
  table.review = answer?.review;
  if (table.review?.error) alarm({ message: table.review.error });
  if (table.review && !table.review.is_running) fetchGrades();
  drawProgress();
}

document.querySelector("[role=tab][data-tab=review]").hidden = false;
byId("review").onclick = () =>
  table.review?.is_running ? follow("progress", { cancel: true }) : follow("review");
onTable(drawProgress);
