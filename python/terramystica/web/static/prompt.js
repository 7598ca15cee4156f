// What the player to move is asked, and the ways to answer. The server lists the legal actions:
// each is offered at its targets, if it has any, and under its group's button in any case.
import { add, addButton, byId, emptied } from "../../view/static/dom.js";
import { addDot, film, onStep } from "../../view/static/film.js";
import { seek } from "../../view/static/steering.js";
import { showTab } from "../../view/static/tables.js";
import { addMenu, addOptions, pinTip } from "../../view/static/tips.js";
import { ask } from "./api.js";
import { botAsked, botToMove, reply } from "./bots.js";
import { alarm, change, gamePath, play, positionAt, stepOf, table } from "./session.js";
import { isSite, markTargets } from "./targets.js";

const FEW = 3;
let offered = [];

const optionOf = (choice) => ({
  ...choice,
  run: () => play(film.at, [choice.id]),
  attributes: { "data-action": choice.id },
});

addMenu((name) =>
  offered
    .filter((it) => it.targets.includes(name) || (isSite(it) && it.targets.join(":") === name))
    .map(optionOf),
);

function listChoices(list, choices) {
  const groups = new Map();
  for (const choice of choices)
    groups.set(choice.group, [...(groups.get(choice.group) ?? []), choice]);
  // A short answer, or a pick from one list that is not on the map, needs no menu.
  if (choices.length <= FEW || (groups.size === 1 && !choices[0].hex)) {
    addOptions(list, choices.map(optionOf));
    list.lastChild.classList.toggle("pair", choices.length <= FEW);
    return;
  }
  const rank = ([, [first]]) => (first.hex ? 0 : first.kind === "pass" ? 2 : 1);
  for (const [name, members] of [...groups].sort((a, b) => rank(a) - rank(b))) {
    const options = members.map(optionOf);
    const [{ label, price, detail, hex, run, attributes }] = options;
    if (members.length === 1 && !price && !detail && !hex) addButton(list, label, run, attributes);
    else {
      const open = () => pinTip(button, name, options);
      const button = addButton(list, name, open, { "aria-haspopup": "true", "data-group": name });
    }
  }
}

function listAsides() {
  const asides = emptied("asides");
  const { fault, move } = film.step;
  const here = table.lines.find(({ number }) => number === table.line);
  if (fault?.actions.length) {
    addButton(asides, "Try the better move", () => play(stepOf(move), fault.actions, true));
  }
  if (film.at < film.last && table.is_open && table.prompt) {
    addButton(asides, "To the last move", () => seek(film.last), { id: "resume" });
  } else if (film.at === film.last && table.may_take_back) {
    addButton(asides, "Take back", () => change("take_back", positionAt(film.at)), { id: "undo" });
  }
  if (film.at === film.last && !table.is_open && botAsked()) {
    addButton(asides, `Let ${botAsked()} move`, reply, { id: "reply" });
  }
  if (here.number) {
    const leave = () => change("show", { line: here.origin }, () => stepOf(here.start));
    addButton(asides, "Leave this line", leave, { id: "leave" });
  }
  if (table.guesses.length) {
    const text = `${table.guesses.length} guessed`;
    addButton(asides, text, () => byId("give").click(), { class: "warning", id: "guessed" });
  }
  if (!table.prompt && film.at === film.last && !film.grades.length) {
    const review = () => {
      showTab("review");
      byId("reviewing").scrollIntoView({ block: "center" });
      if (!table.review?.is_running) byId("review").click();
    };
    addButton(asides, "Review the game", review);
  }
}

function drawPrompt(prompt, otherwise = "") {
  const [question, list] = [emptied("question"), emptied("choices")];
  const bot = film.at === film.last && botToMove();
  offered = prompt && !bot ? prompt.choices : [];
  byId("prompt").classList.toggle("yours", offered.length > 0 && film.at === film.last);
  byId("prompt").dataset.decision = offered.length ? prompt.decision : "";
  markTargets(offered);
  listAsides();
  if (!prompt) return question.append(otherwise);
  addDot(question, prompt.seat);
  add(question, "b", {}, film.seats[prompt.seat].faction);
  question.append(bot ? `: ${bot} is thinking…` : ` to ${prompt.question}`);
  if (offered.length) listChoices(list, offered);
}

// Stepping quickly asks for nothing. The room for the buttons is kept, so that nothing jumps.
let waiting = null;
onStep(() => {
  clearTimeout(waiting);
  const { step } = film;
  const list = byId("choices");
  const isAsked = film.at < film.last && step.place !== undefined;
  list.style.minHeight = isAsked ? `${list.offsetHeight}px` : "";
  if (film.at === film.last) return drawPrompt(table.prompt, "The game is over.");
  drawPrompt(null, isAsked ? "" : "Step on to play from here.");
  if (!isAsked) return;
  waiting = setTimeout(async () => {
    const answer = await ask(`${gamePath}/ask`, positionAt(film.at)).catch(alarm);
    if (!answer || film.step !== step) return;
    list.style.minHeight = "";
    drawPrompt(answer.prompt);
  }, 60);
});
