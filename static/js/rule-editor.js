// The editor of rules in plain words. The server reads the text, and each chip carries the text that it would leave.

const PAUSE_MS = 150;
const BLANK = '""';
let timer;
let beforeChips = [];

const find = (part) => document.getElementById(`rule-${part}`);

// Until the reply comes, the chips belong to an older text.
function redraw(delay) {
  const editor = find("editor");
  find("draft").ariaBusy = "true";
  htmx.trigger(editor, "htmx:abort");
  clearTimeout(timer);
  timer = setTimeout(() => {
    const values = Object.fromEntries(new FormData(editor.closest("form")));
    htmx.ajax("POST", editor.dataset.address, { source: editor, target: find("draft"), swap: "morph", values }).catch(() => {});
  }, delay);
}

function write(text) {
  const box = find("text");
  box.value = text;
  const blank = text.lastIndexOf(BLANK);
  // A phone's keyboard would cover the chips, so it comes up only for a name that has to be typed.
  if (blank >= 0) box.focus();
  box.selectionStart = box.selectionEnd = blank >= 0 ? blank + 1 : text.length;
  box.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: "chip" }));
}

document.addEventListener("input", ({ target, detail }) => {
  if (!target.matches("#rule-editor :is([name=text], [name=sits])")) return;
  if (target.name === "text" && detail !== "chip") beforeChips = [];
  redraw(detail === "chip" ? 0 : PAUSE_MS);
});

document.addEventListener("click", ({ target }) => {
  const chip = target.closest("#rule-draft:not([aria-busy]) [data-edit]");
  if (!chip) return;
  beforeChips.push(find("text").value);
  write(chip.value);
});
