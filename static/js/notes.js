// GM notes save as they are typed, and otherwise follow what is stored. Each save says what it started from.

const PAUSE = 700;
const box = () => document.getElementById("notes-text");
const storedText = () => document.getElementById("notes-stored").dataset.text;

let seen = box() ? storedText() : "";
let savedVersion = 0;
let savesUnderWay = 0;
let queue = Promise.resolve(); // one at a time, or a page would take its own last save for another page's
let timer;

function save() {
  clearTimeout(timer);
  savesUnderWay += 1;
  queue = queue
    .then(() => {
      const { form } = box();
      return htmx.ajax("POST", form.action, { source: form, target: form.querySelector(".saved"), values: { seen } });
    })
    .catch(() => {}) // page.js has said what went wrong
    .then(() => (savesUnderWay -= 1));
}

document.addEventListener("input", ({ target }) => {
  if (target !== box()) return;
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE);
});
document.addEventListener("change", ({ target }) => target === box() && save());

if (box() && box().value !== box().defaultValue) save(); // typed before this script had arrived

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.id !== "notes" || detail.xhr.status !== 200) return;
  seen = detail.requestConfig.parameters.notes;
  savedVersion = Number(detail.xhr.getResponseHeader("X-Version"));
});

document.addEventListener("redrawn", () => {
  if (!box() || Number(document.getElementById("stage").dataset.version) < savedVersion) return;
  const isBeingWritten = savesUnderWay || box().value !== seen || (box() === document.activeElement && document.hasFocus());
  if (!isBeingWritten && seen.trim() !== storedText()) box().value = seen = storedText();
});
