// The keyboard on the stage. Each key presses a button that is on the page, so it can do nothing that a click can't.
import { keyMeant } from "./layouts.js";

const stage = document.getElementById("stage");
const all = (selector, root = stage) => [...(root?.querySelectorAll(selector) ?? [])];
const FOLDED = "details:not([open]) > :not(summary)"; // which some browsers lay out all the same
const isShown = (element) => element.getClientRects().length > 0 && !element.closest(FOLDED);
const firstShown = (selector, root) => all(selector, root).find(isShown);
const openForm = () =>
  stage.querySelector(".question:has(> [open])") ?? stage.querySelector("#idle") ?? stage.querySelector("#action");
const beside = (items, at, by) => items.at((at < 0 && by < 0 ? -1 : at + by) % items.length);

// Only the rules know which cards a form can aim at, so hidden buttons ask the server.
const aim = (how) => stage.querySelector(`#aim-${how}`)?.click();
let lastWasMove = false; // whose reply may still be on its way
function moveTarget(by) {
  aim(by > 0 ? "next" : "previous");
  lastWasMove = true;
}
const isPassing = () => stage.querySelector("#action [name=passing]")?.value || lastWasMove;

// Where there is a track, its tokens choose who acts. Otherwise a card's Act button does, or else its name.
const ACTOR_ON_CARD = ".card:not(.out) .act, .card:not(.out, :has(.act)) .name[name=pick]";
function moveActor(by) {
  const buttons = all(stage.querySelector("#track") ? "#track [name=pick]" : ACTOR_ON_CARD);
  const acting = all(".card.acting").map((card) => card.id.replace("card-", ""));
  const at = buttons.findLastIndex((button) => acting.some((key) => button.value.includes(key)));
  beside(buttons, at, by)?.click();
}

function moveChoice(by) {
  const choices = all("input:enabled", firstShown(".panel-body .buttons", openForm()) ?? null);
  choices[choices.findIndex((choice) => choice.checked) + by]?.click();
}

function listKeys() {
  const buttons = new Map(all("[data-key]:not([data-key=Escape])").map((button) => [button.dataset.key, button]));
  const rows = [...buttons].flatMap(([letter, button]) => {
    const [term, meaning, key] = ["dt", "dd", "kbd"].map((tag) => document.createElement(tag));
    key.textContent = letter.toUpperCase();
    meaning.textContent = button.firstChild.textContent;
    term.append(key);
    return [term, meaning];
  });
  document.getElementById("keys-on-page").replaceChildren(...rows);
  document.getElementById("keys").showModal();
}
stage.addEventListener("click", ({ target }) => target.closest("#list-keys") && listKeys());

const FORM_STOPS = ".panel-body :is(input:checked, input:not([type=radio]), select, summary), .answers :enabled, .go, a";

const KEYS = {
  Enter: () => openForm().querySelector(".go")?.click(),
  j: ({ shiftKey }) => (shiftKey ? moveActor : moveTarget)(1),
  k: ({ shiftKey }) => (shiftKey ? moveActor : moveTarget)(-1),
  "+": () => moveChoice(1),
  "-": () => moveChoice(-1),
  d: () => firstShown("#narration input")?.focus(),
  h: () => (stage.querySelector(".card.acting button") ?? stage.querySelector(".card button"))?.focus(),
  l: () => firstShown(FORM_STOPS, openForm())?.focus(),
  "?": listKeys,
};

function handlerFor(event) {
  const key = keyMeant(event);
  if (/^[1-9]$/.test(key)) {
    const card = stage.querySelector(event.shiftKey ? ".card.targeted" : ".card.acting");
    return () => all(".row [name=pick]", card)[key - 1]?.click();
  }
  if (key === " ") return !event.target.matches("button, summary, input") && isPassing() && (() => aim("keep"));
  // A button that has the focus also has Enter, so Escape gives it back to Roll.
  if (key === "Escape" && event.target.matches("a, button, summary")) return () => event.target.blur();
  const button = all("[data-key]").find((each) => each.dataset.key === key);
  return KEYS[key] ?? (button && (() => button.click()));
}

document.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) return event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("dialog:is([open], [aria-busy])")) return; // what is typed ahead of a dialog is no command
  if (event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.key === "Enter" && event.target.matches("a, button, summary")) return;
  const handle = handlerFor(event);
  lastWasMove = false;
  if (handle) {
    event.preventDefault();
    handle(event);
  }
});
