// The editor of rules in plain words. The server reads the text, and each chip carries the text that it would leave.

const PAUSE_MS = 200;
const BLANK = '""';
const hasKeys = matchMedia("(hover: hover)").matches;
let timer;
let latest = 0;
let beforeClicks = [];
let readyName; // the shelf gave it, so the next pick from the shelf may replace it

const find = (part) => document.getElementById(`rule-${part}`);

function send(address, target, more = {}) {
  const values = { ...Object.fromEntries(new FormData(find("editor").closest("form"))), ...more };
  return htmx.ajax("POST", address, { source: target, target, swap: "morph", values }).catch(() => {});
}

// Until the reply comes, the chips belong to an older text.
function redraw(delay, more) {
  const [draft, mine] = [find("draft"), ++latest];
  draft.setAttribute("aria-busy", "true");
  htmx.trigger(draft, "htmx:abort");
  clearTimeout(timer);
  timer = setTimeout(async () => {
    await send(find("editor").dataset.address, draft, more);
    if (mine === latest) timer = null;
  }, delay);
}

function write(text) {
  const box = find("text");
  const blank = text.lastIndexOf(BLANK);
  box.value = text;
  // A phone's keyboard would cover the chips, so it comes up only for a name that has to be typed.
  if (blank >= 0 || (hasKeys && document.activeElement.closest("#rule-editor"))) box.focus();
  box.selectionStart = box.selectionEnd = blank >= 0 ? blank + 1 : text.length;
  box.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: "click" }));
}

function sitOn(sits) {
  for (const choice of find("editor").querySelectorAll("[type=radio]")) choice.checked ||= choice.value === sits;
}

document.addEventListener("input", ({ target, detail }) => {
  if (!target.matches("#rule-editor :is([name=text], [name=sits])")) return;
  if (target.name === "text" && detail !== "click") beforeClicks = [];
  find("back").hidden = !beforeClicks.length;
  redraw(detail === "click" ? 0 : PAUSE_MS);
});

const clicks = {
  "#rule-draft[aria-busy] button": () => timer || redraw(0), // with nothing on its way, the last request failed
  ":is(#rule-draft, #rule-starts) [data-edit]": ({ value, dataset }) => {
    const before = { text: find("text").value };
    beforeClicks.push(before);
    if (dataset.name) {
      before.sits = find("editor").querySelector("[type=radio]:checked")?.value;
      before.name = find("name").value;
      if (["", readyName].includes(before.name)) find("name").value = readyName = dataset.name;
      sitOn(dataset.sits);
    }
    write(value);
  },
  "#rule-draft [data-open]": ({ value }) => redraw(0, { opened: value }),
  "#rule-draft [data-try]": () => send(find("editor").dataset.tryAddress, find("trial")),
  "#rule-back": () => {
    const { text, name, sits } = beforeClicks.pop();
    if (name !== undefined && find("name").value === readyName) find("name").value = readyName = name;
    sitOn(sits);
    write(text);
  },
};
document.addEventListener("click", ({ target }) => {
  const selector = Object.keys(clicks).find((each) => target.closest(each));
  if (selector) clicks[selector](target.closest(selector));
});

// A redrawn shelf has lost its filter.
document.addEventListener("redrawn", ({ target }) => {
  target.querySelector("#shelf-filter")?.dispatchEvent(new Event("input", { bubbles: true }));
});

if (hasKeys && find("text")?.value === "" && !document.querySelector("main [autofocus]")) find("text").focus();
