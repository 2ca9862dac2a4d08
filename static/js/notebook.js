// The notebook's panel. It lies beside the stage, not in it, so a roll neither draws it nor waits for it.
// This browser remembers whether it was open, at which page, and how far down each.
import { isCatchingUp } from "./morph.js";
import { finishWriting, sendLeftovers, startWriting } from "./notebook-writing.js";

const panel = document.getElementById("notebook");
const body = document.getElementById("notebook-body");
const said = document.getElementById("notebook-said");
const stage = document.getElementById("stage");
const opener = body.firstElementChild;
const { address } = panel.dataset;
const byId = (name) => document.getElementById(`notebook-${name}`);
const liesBeside = matchMedia("(min-width: 1200px) and (min-height: 520px)"); // otherwise it covers the stage
const SAID_FOR = 6_000;

// A tab keeps its own place, and a new one starts where the last was.
const place = { isOpen: false, page: "", lines: {}, ...JSON.parse(sessionStorage.getItem(address) ?? localStorage.getItem(address)) };
function remember(changes) {
  Object.assign(place, changes);
  for (const store of [sessionStorage, localStorage]) store.setItem(address, JSON.stringify(place));
}

const blocks = () => [...(byId("text")?.querySelectorAll("[data-line]") ?? [])];
const blockAt = (line) => blocks().findLast((block) => Number(block.dataset.line) <= line);

function notePlace() {
  const { scrollTop, offsetHeight } = byId("text") ?? {};
  const top = offsetHeight && blocks().find((block) => block.offsetTop + block.offsetHeight > scrollTop + 8);
  if (!top) return;
  const line = Number(top.dataset.line);
  remember({ lines: { ...place.lines, [place.page]: [line, scrollTop - top.offsetTop] } });
  const scenes = byId("scene");
  if (scenes) scenes.selectedIndex = Math.max([...scenes.options].findLastIndex(({ value }) => Number(value) <= line), 0);
}

function returnToPlace() {
  const [line, past] = place.lines[place.page] ?? [-1, 0];
  const block = blockAt(line);
  if (byId("text")) byId("text").scrollTop = block ? block.offsetTop + past : 0;
}

let drawn = ""; // a page that comes back the same is left alone, with its selection and its forecasts

function read({ inBackground = false } = {}) {
  const headers = inBackground ? { "X-Catching-Up": "1" } : {};
  const request = { source: body, target: body, swap: "innerHTML", values: { page: place.page }, headers };
  return htmx.ajax("GET", `${address}read/`, request).catch(() => {}); // page.js has said what went wrong
}

const isBusy = () => byId("form") || byId("query")?.value;
const redraw = () => panel.hidden || isBusy() || read({ inBackground: true });

/** With no line, to where the page was left. */
const turnTo = (page, line) => remember({ page, lines: line === null ? place.lines : { ...place.lines, [page]: [line, -6] } });

async function goTo(page, line) {
  const isHere = page === place.page;
  turnTo(page, line);
  if (!isHere) return read();
  showFound(false);
  returnToPlace();
}

body.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = event;
  if (detail.target !== body || !detail.shouldSwap) return;
  if (isCatchingUp(event) && (isBusy() || detail.serverResponse === drawn)) detail.shouldSwap = false;
  else drawn = detail.serverResponse;
});

body.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== body) return;
  const { page } = body.firstElementChild.dataset;
  if (byId("form")) return startWriting(byId("form"), place.lines[page]?.[0] ?? 0);
  remember({ page });
  returnToPlace();
  notePlace();
});

panel.addEventListener("written", ({ detail: { page, line } }) => {
  turnTo(page, line);
  read();
});

const leftovers = sendLeftovers(address);

async function setOpen(isOpen) {
  if (!isOpen && byId("form") && !(await finishWriting())) return;
  notePlace();
  panel.hidden = !isOpen;
  document.body.classList.toggle("with-notebook", isOpen);
  for (const toggle of document.querySelectorAll("a[data-notebook]")) toggle.setAttribute("aria-expanded", isOpen);
  if (stage) remember({ isOpen });
  dispatchEvent(new Event("resize")); // the stage has another width
  drawn = "";
  if (!isOpen) return body.replaceChildren(opener); // or its forecasts would go on following the campaign
  await leftovers;
  await read();
}

document.addEventListener("click", (event) => {
  if (!stage || !event.target.closest("[data-notebook]") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  event.target.blur(); // or Enter would press it again, and not roll
  setOpen(panel.hidden);
});

function showFound(isShown) {
  if (!isShown) byId("query").value = "";
  [byId("found").hidden, byId("text").hidden] = [!isShown, isShown];
}

panel.addEventListener("click", async ({ target }) => {
  const link = target.closest("[data-go]");
  if (!link) return;
  const line = link.dataset.go === "" ? null : Number(link.dataset.go);
  const word = link.querySelector("mark")?.textContent;
  byId("query").blur();
  await goTo(link.dataset.page, line);
  if (word && blockAt(line)) pointAtWord(blockAt(line), word);
});

// Text from a PDF can be one paragraph that is many screens long.
function pointAtWord(block, word) {
  const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  while (texts.nextNode() && !texts.currentNode.data.includes(word));
  const at = texts.currentNode.data?.indexOf(word) ?? -1;
  if (at < 0) return pointAt(block);
  const [range, mark] = [document.createRange(), document.createElement("mark")];
  range.setStart(texts.currentNode, at);
  range.setEnd(texts.currentNode, at + word.length);
  range.surroundContents(mark);
  pointAt(mark);
  mark.scrollIntoView({ block: "nearest" });
}

function pointAt(element) {
  for (const earlier of panel.querySelectorAll(".pointed-at")) earlier.classList.remove("pointed-at");
  element.classList.add("pointed-at");
}

panel.addEventListener("change", ({ target }) => {
  if (target === byId("page")) goTo(target.value, null);
  else if (target === byId("scene")) goTo(place.page, Number(target.value));
  else return;
  if (!isByKeyboard) target.blur();
});

panel.addEventListener("input", ({ target }) => {
  if (target !== byId("query")) return;
  showFound(Boolean(target.value));
  if (!target.value) returnToPlace();
});

// As on the stage, a click leaves the keys to the fight.
let isByKeyboard = false;
panel.addEventListener("keydown", () => (isByKeyboard = true));
panel.addEventListener("mousedown", (event) => {
  isByKeyboard = false;
  if (event.target.closest("#notebook-text button")) event.preventDefault();
});

let scrollTimer;
panel.addEventListener("scroll", ({ target }) => {
  clearTimeout(scrollTimer);
  if (target === byId("text")) scrollTimer = setTimeout(notePlace, 100);
}, true);
addEventListener("pagehide", notePlace);

// A button keeps its one-time key until an answer comes, so that pressing it again after a lost one does nothing twice.
const onceOf = new WeakMap();
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post" || !detail.path.startsWith(address)) return;
  if (!onceOf.has(detail.elt)) onceOf.set(detail.elt, Math.random().toString(36).slice(2));
  detail.parameters.once = onceOf.get(detail.elt);
  detail.parameters.fight = new URLSearchParams(stage?.dataset.query).get("fight") ?? "";
});

let saidTimer;
document.addEventListener("played", ({ target, detail }) => {
  onceOf.delete(target);
  said.textContent = detail.said ?? "";
  clearTimeout(saidTimer);
  saidTimer = setTimeout(() => (said.textContent = ""), SAID_FOR);
  if (detail.redraws) redraw();
  if (!detail.list) return;
  const list = document.getElementById(`list-${detail.list}`).previousElementSibling;
  const item = (list.tBodies?.[0] ?? list).children[detail.item];
  pointAt(item);
  item.scrollIntoView({ block: "nearest" });
});

// The page's links say how each fight stands, and another tab may have written on it.
let standing = stage?.className;
document.addEventListener("redrawn", () => {
  if (standing !== stage?.className) redraw();
  standing = stage?.className;
});
document.addEventListener("htmx:afterRequest", ({ target }) => target.matches?.(".dashboard #notes") && redraw());
addEventListener("focus", redraw);
addEventListener("pageshow", ({ persisted }) => persisted && redraw());

if (!stage || (place.isOpen && liesBeside.matches)) setOpen(true);
