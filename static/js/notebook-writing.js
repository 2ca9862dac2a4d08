// A notebook page saves as it is typed. Each save says which text it was made from, and the server joins it to any other tab's.
import { showTrouble } from "./page.js";

const PAUSE = 700;
const RETRY = 5_000;
const REFUSED = 409;

let form, box;
let seen = ""; // the stored text that the box's was made from
let unanswered = null; // a save that may or may not have arrived. It goes again first, which is harmless if it did
let hasFailed = false;
let queue = Promise.resolve(); // one at a time, or a tab would take its own last save for another's
let timer;

const isWriting = () => Boolean(form?.isConnected);
const isUnsaved = () => isWriting() && (unanswered || box.value !== seen);
const byId = (name) => document.getElementById(`notebook-${name}`);

class Refusal extends Error {}

async function post(address, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true" };
  const reply = await fetch(address, { method: "POST", body, headers, signal: AbortSignal.timeout?.(20_000) });
  if (reply.status === REFUSED) throw new Refusal(await reply.text());
  if (reply.status === 413) throw new Refusal("That is far more than a page holds. Split it between several.");
  if (!reply.ok) throw new Error(reply.status === 401 ? await reply.text() : "");
  return reply.status === 204 ? null : (await reply.json()).text;
}

function say(text, isTrouble = false) {
  if (!isWriting()) return;
  byId("saved").textContent = text;
  byId("saved").className = isTrouble ? "error" : "hint";
}

// The caret stays beside the words that it was at.
function take(text) {
  const { value, selectionStart, selectionEnd, scrollTop } = box;
  let same = 0;
  while (same < value.length && value[same] === text[same]) same += 1;
  const moved = (at) => {
    if (at <= same) return at;
    const found = text.indexOf(value.slice(Math.max(at - 40, same), at), same);
    return found < 0 ? at + text.length - value.length : found + Math.min(40, at - same);
  };
  box.value = seen = text;
  box.setSelectionRange(moved(selectionStart), moved(selectionEnd));
  box.scrollTop = scrollTop;
}

async function sendChanges() {
  while (isUnsaved()) {
    unanswered ??= { seen, text: box.value };
    const sent = unanswered.text;
    const stored = await post(form.action, unanswered);
    [seen, unanswered] = [sent, null];
    if (box.value !== sent) continue;
    if (stored !== sent) take(stored);
    say(stored === sent ? "Saved" : "Saved, with changes from another tab");
  }
}

/** Resolves to whether everything is stored. */
function save() {
  clearTimeout(timer);
  queue = queue.then(sendChanges).then(() => null, (error) => error).then((error) => {
    hasFailed = Boolean(error);
    const isRefused = error instanceof Refusal;
    if (isRefused) unanswered = null;
    else if (error) timer = setTimeout(save, RETRY);
    const reason = error?.name === "Error" && error.message;
    if (error) say(`Not saved. ${reason || "The server can't be reached. Still trying."}`, true);
    byId("move")?.toggleAttribute("hidden", !isRefused);
    return !error;
  });
  return queue;
}

function leave(page, line) {
  const left = form;
  form = null;
  box.readOnly = true;
  left.dispatchEvent(new CustomEvent("written", { bubbles: true, detail: { page, line } }));
}

let openedWith = "";
export function startWriting(element, line) {
  [form, box, unanswered, hasFailed] = [element, element.elements.text, null, false];
  const text = (seen = openedWith = box.value);
  const before = text.split("\n", line).join("\n");
  box.value = before; // only to measure it
  const top = box.scrollHeight > box.clientHeight ? box.scrollHeight - 40 : 0;
  box.value = text;
  const isShort = box.scrollHeight <= box.clientHeight; // so it is most likely being added to
  const caret = isShort ? text.length : before.length + Math.sign(line);
  box.setSelectionRange(caret, caret);
  box.focus({ preventScroll: true });
  box.scrollTop = top;
}

export async function finishWriting() {
  if (!(await save())) return false;
  if (!isWriting()) return true;
  const caretsLine = box.value.slice(0, box.selectionStart).split("\n").length - 1;
  leave(form.dataset.page, !openedWith.trim() ? 0 : box.value === openedWith ? null : caretsLine);
  return true;
}

async function deletePage({ dataset }) {
  if (box.value.trim() && !confirm("Delete this page for good? Its foes and fights stay.")) return;
  clearTimeout(timer);
  await queue;
  await post(dataset.address, { seen });
  leave("", null);
}

async function moveToNewPage({ dataset }) {
  await post(dataset.address, { seen: "", text: box.value });
  leave(dataset.page, 0);
}

const CLICKS = { "notebook-done": finishWriting, "notebook-delete": deletePage, "notebook-move": moveToNewPage };
document.addEventListener("click", ({ target }) => {
  const failed = (error) => showTrouble(error instanceof Refusal ? error.message : "The server can't be reached. Try again.");
  if (isWriting()) CLICKS[target.id]?.(target).catch(failed);
});

document.addEventListener("input", ({ target }) => {
  if (target !== box) return;
  if (!hasFailed) say("");
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE);
});

let leftAt = 0; // a dialog that hands the focus back puts the caret at the start
document.addEventListener("focusout", ({ target }) => {
  if (target !== box) return;
  leftAt = box.selectionEnd;
  if (isUnsaved()) save();
});

document.addEventListener("picture-chosen", ({ detail }) => {
  if (!isWriting()) return;
  const lineEnd = `${box.value}\n`.indexOf("\n", leftAt);
  box.setRangeText(`${lineEnd ? "\n\n" : ""}${detail.text}\n`, lineEnd, lineEnd, "end");
  box.focus();
  save();
});

// Coming back to a tab brings in what was written in another.
addEventListener("focus", () => {
  if (!isWriting()) return;
  const asked = form;
  queue = queue.then(async () => {
    const { text } = await (await fetch(asked.action, { headers: { "HX-Request": "true" } })).json();
    if (form === asked && text !== null && text !== seen && !isUnsaved()) take(text);
  }).catch(() => {});
});

// What is typed just before a tab goes is kept in the browser, and the next page to have the notebook sends it.
const LEFTOVER = "unsaved ";
addEventListener("beforeunload", (event) => hasFailed && isUnsaved() && event.preventDefault());
let leftover = "";
addEventListener("pagehide", () => {
  if (!isUnsaved()) return;
  const saves = [...(unanswered ? [unanswered] : []), { seen: unanswered?.text ?? seen, text: box.value }];
  leftover = `${LEFTOVER}${new URL(form.action).pathname} ${Date.now()}`;
  localStorage.setItem(leftover, JSON.stringify(saves));
});
addEventListener("pageshow", ({ persisted }) => persisted && leftover && location.reload());

export async function sendLeftovers(notebook) {
  for (const name of Object.keys(localStorage).filter((each) => each.startsWith(LEFTOVER + notebook)).sort()) {
    try {
      for (const each of JSON.parse(localStorage.getItem(name)) ?? []) await post(name.split(" ")[1], each);
    } catch (error) {
      if (!(error instanceof Refusal)) return; // the next page will try again
      showTrouble(`Your last edit of the notebook wasn't saved. ${error.message}`);
    }
    localStorage.removeItem(name);
  }
}
