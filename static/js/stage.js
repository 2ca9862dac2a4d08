// Sends what happens on the stage to the server, one request at a time, and lets the reply redraw it.
// A "changed" event anywhere on the page asks for a redraw that keeps the half-made action.
import "./arithmetic.js";
import "./keys.js";
import "./notes.js";
import "./room.js";
import "./swapped.js";
import { noteEdit, overwriteFocusedField, redrawUnasked } from "./morph.js";
import { forgetNarration, restoreNarration } from "./narration.js";
import { openDialog, showTrouble } from "./page.js";
import { restoreReplies } from "./replies.js";

const stage = document.getElementById("stage");
const address = (path) => `${stage.dataset.play}${path}/${stage.dataset.query}`;
const actionField = (name) => document.getElementById("action").elements[name];

let queue = Promise.resolve();
let redrawIsQueued = false;
let clicksWaiting = false;
let unanswered = null; // the form of an action whose reply never came

function formsNow() {
  const data = new FormData();
  for (const form of stage.querySelectorAll("form[data-sends]")) {
    for (const [name, value] of new FormData(form)) data.append(name, value);
  }
  return data;
}

// The forms and `values` are read when the request's turn comes, so that it follows on from the replies before it.
function send(verb, { values = () => ({}), forms = null, headers = {} } = {}) {
  queue = queue.then(async () => {
    if (verb === "preview") redrawIsQueued = false;
    const data = forms ?? formsNow();
    const extra = values();
    for (const [name, value] of Object.entries(extra)) data.set(name, value);
    const isPlainRedraw = verb === "preview" && Object.keys(extra).length === 0;
    overwriteFocusedField(!isPlainRedraw);
    if (!isPlainRedraw) unanswered = verb === "act" ? data : null;
    await htmx.ajax("POST", address(verb), { source: stage, target: stage, swap: "morph", values: data, headers });
    // A plain redraw gets a new key only if the server has had the old one.
    const wasTaken = unanswered && unanswered.get("once") !== actionField("once").value;
    if (isPlainRedraw && wasTaken) {
      showTrouble("That did reach the server, and it is in the log. There is no need to send it again.", { isGoodNews: true });
    }
    if (wasTaken || extra.reset) forgetNarration(wasTaken ? unanswered : data);
    if (!isPlainRedraw || wasTaken) unanswered = null;
    restoreNarration();
  }).catch(() => {}); // page.js has said what went wrong
  const mine = queue;
  document.body.setAttribute("data-busy", "");
  mine.then(() => {
    if (mine !== queue) return;
    clicksWaiting = false;
    document.body.removeAttribute("data-busy");
  });
}

function redraw(headers) {
  if (!redrawIsQueued) send("preview", { headers });
  redrawIsQueued = true;
}

// A stage that came down the stream was drawn for a page with nothing half-made on it.
const isAtRest = () => !(actionField("touched").value || unanswered || stage.querySelector("[data-question]"));

function showSent(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  // Our own key stays, or a button whose reply was lost would count twice when pressed again.
  template.content.querySelector("#action [name=once]").value = actionField("once").value;
  redrawUnasked(stage, template.content.firstElementChild);
  restoreNarration();
}

document.addEventListener("changed", ({ target, detail }) => {
  if (target !== document) redraw();
  else if (detail && isAtRest()) showSent(detail);
  else redraw({ "X-Catching-Up": "1" }); // nobody is waiting on it, so the server may let a roll go first
});

const questionOf = (element) => {
  const key = element.closest("[data-question]")?.dataset.question;
  return key ? { question: key } : {};
};

document.addEventListener("click", ({ target, defaultPrevented }) => {
  const button = target.closest("[data-do], [data-correct], [data-menu]");
  if (!button || defaultPrevented) return;
  const { do: verb, correct, menu, late } = button.dataset;
  if (correct) return openDialog(`${address("correct")}&ref=${encodeURIComponent(correct)}`, button);
  if (menu) return openDialog(address(`menu/${menu}`));
  const read = () => ({ ...questionOf(button), ...(button.name && { [button.name]: button.value }) });
  const asClicked = { ...read(), ...(verb !== "preview" && { once: actionField("once").value }) };
  button.closest("dialog")?.close();
  clicksWaiting ||= verb === "preview";
  send(verb, { values: late === undefined ? () => asClicked : read });
});

let typingTimer;
stage.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.sends) return;
  event.preventDefault();
  if (!form.querySelector(".go")) return; // a question whose every answer costs something
  clearTimeout(typingTimer);
  const box = document.activeElement.closest("#action :is(input, select)");
  box?.blur(); // or the next keys would be typed there
  // The key is taken now, so that a second press before the reply repeats it and rolls nothing.
  const values = { once: actionField("once").value, ...questionOf(form) };
  // So is the form, or someone else's roll could turn it into the next actor's before it leaves.
  const isBeingChanged = clicksWaiting || actionField("touched").value;
  send(form.dataset.sends, { values: () => values, forms: isBeingChanged ? null : formsNow() });
  queue.then(() => box?.ariaInvalid && document.activeElement === document.body && box.focus());
});

stage.addEventListener("input", ({ target }) => {
  if (!target.form?.dataset.sends) return;
  if (target.form.id === "action") {
    actionField("touched").value = "1";
    noteEdit(actionField("touched"));
  }
  clearTimeout(typingTimer);
  if (target.closest("[data-quiet]")) return;
  // Real dice are typed into a question, which reads them back.
  if (target.closest(".number, .question .control.text")) typingTimer = setTimeout(redraw, 150);
  else if (!target.closest(".control.text, .control.long_text")) redraw();
});

// A button that was clicked doesn't take the focus, nor leave it in the notes or a number, so the keys still work.
document.addEventListener("mousedown", (event) => {
  if (!event.target.closest(":is(#stage, .top) :is(button, summary)")) return;
  event.preventDefault();
  if (document.activeElement.matches("#notes-text, #action :is(.number input, select), a, button, summary")) document.activeElement.blur();
});

const MOST_ANNOUNCED = 3;
const entries = () => [...stage.querySelectorAll(".entry")];
const questionKeys = () => [...stage.querySelectorAll("[data-question]")].map((form) => form.dataset.question);
let knownEntries = entries().map((entry) => entry.id);
let knownQuestions = questionKeys();
restoreReplies(stage);

stage.addEventListener("redrawn", () => {
  const firstKnown = entries().findIndex((entry) => knownEntries.includes(entry.id));
  const arrived = entries().slice(0, firstKnown < 0 ? MOST_ANNOUNCED : Math.min(firstKnown, MOST_ANNOUNCED)).reverse();
  knownEntries = entries().map((entry) => entry.id);
  if (arrived.length) document.getElementById("log").scrollTop = 0;
  const isTyping = document.activeElement.matches("textarea, input:not([type])") && document.activeElement.value;
  for (const key of questionKeys().filter((key) => !knownQuestions.includes(key))) {
    const form = document.getElementById(`question-${key}`);
    restoreReplies(form);
    if (!form.matches(".theirs")) arrived.push(form);
    if (form.matches(".theirs") || isTyping) continue;
    if (document.activeElement.closest("#action")) document.activeElement.blur();
    form.scrollIntoView({ block: "nearest" });
    form.querySelector("[autofocus]")?.focus();
  }
  knownQuestions = questionKeys();
  if (arrived.length) announce(arrived);
  showPickedCards();
});

// Only within a column that scrolls by itself: a phone's page must stay where its owner left it.
let picked = "";
function showPickedCards() {
  const cards = [...stage.querySelectorAll(".card.acting, .card.targeted")];
  const before = picked;
  picked = cards.map((card) => card.id).join();
  if (picked === before) return;
  for (const card of cards) {
    if (card.parentElement.scrollHeight > card.parentElement.clientHeight) card.scrollIntoView({ block: "nearest" });
  }
}
showPickedCards();

stage.addEventListener("toggle", ({ target }) => {
  if (target.matches(".more[open]")) target.scrollIntoView({ block: "nearest" });
}, true);

// Each gets a new paragraph, so that a result is read out even if its words are the same as the last one's.
function announce(arrivals) {
  const paragraphs = arrivals.map((arrival) => {
    arrival.dataset.arrived = "";
    const parts = [...arrival.querySelectorAll("h2, .sentence, .narration, .headline, .roll > b, .detail")];
    const unfolded = parts.filter((part) => !part.closest("details:not([open])"));
    const paragraph = document.createElement("p");
    paragraph.textContent = unfolded.map((part) => (part.matches("h2") ? part.firstChild : part).textContent).join(" · ");
    return paragraph;
  });
  document.getElementById("announcer").replaceChildren(...paragraphs);
}
