// The page that is one file: its film lies in the file itself.
import { byId } from "./dom.js";
import { film, go, load, onStep } from "./film.js";
import "./page.js";
import { rememberStep, stepInAddress } from "./steering.js";

onStep(() => rememberStep(`#${film.at}`));
load(JSON.parse(byId("game").textContent));
go(stepInAddress() || 0);
