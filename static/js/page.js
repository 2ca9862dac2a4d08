// What every page does: failed requests, the dialog, local times, and small conveniences in forms.
import "./overlay.js";
import { isCatchingUp } from "./morph.js";
import { mayClose } from "./unsaved.js";

const trouble = document.getElementById("trouble");
const dialog = document.getElementById("dialog");

// What someone's own request caused stays until their next one, whatever happens in the background.
let isOwn = false;

export function showTrouble(text, { isGoodNews = false, inBackground = false } = {}) {
  if (inBackground && isOwn) return;
  isOwn = !inBackground;
  trouble.textContent = text;
  trouble.classList.toggle("good", isGoodNews);
  trouble.hidden = false;
}

function hideTrouble() {
  isOwn = false;
  trouble.hidden = true;
}

const isBackground = (event) => isCatchingUp(event) || event.target.matches?.("[data-live]");
const report = (event, text) => showTrouble(text, { inBackground: isBackground(event) });
const unreachable = (event) => report(event, "The server can't be reached. What you entered is still here: try again.");
document.addEventListener("htmx:sendError", unreachable);
document.addEventListener("htmx:timeout", unreachable);
document.addEventListener("htmx:responseError", (event) => {
  const { xhr } = event.detail;
  const isOurs = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  report(event, isOurs ? xhr.responseText : `The server answered with error ${xhr.status}. Try again.`);
});
document.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful && !(isOwn && isBackground(event))) hideTrouble();
});
trouble.addEventListener("click", hideTrouble);

export async function openDialog(url, anchor) {
  const box = anchor?.getBoundingClientRect();
  dialog.close();
  dialog.replaceChildren();
  dialog.ariaBusy = "true";
  await htmx.ajax("GET", url, { source: dialog, target: dialog, swap: "innerHTML" }).catch(() => {});
  dialog.ariaBusy = null;
  if (!dialog.firstElementChild) return;
  htmx.process(dialog); // now rather than when the swap settles, or a quick Enter would submit its form as a page load
  dialog.classList.toggle("anchored", Boolean(box));
  dialog.showModal();
  const within = (wanted, most) => `${Math.max(4, Math.min(wanted, most - 4))}px`;
  dialog.style.left = box ? within(box.left - 40, innerWidth - dialog.offsetWidth) : "";
  dialog.style.top = box ? within(box.bottom + 4, innerHeight - dialog.offsetHeight) : "";
}
document.addEventListener("close-dialog", () => dialog.close());
dialog.addEventListener("cancel", (event) => mayClose(dialog) || event.preventDefault());

const clicks = {
  "[data-dialog]": (button, event) => {
    if (button.href) event.preventDefault();
    openDialog(button.dataset.dialog);
  },
  "[data-close]": (button) => mayClose(dialog) && button.closest("dialog").close(),
  "[data-print]": () => print(),
  "[data-confirm]": (button, event) => confirm(button.dataset.confirm) || event.preventDefault(),
  "[data-step]": (button) => step(button.parentElement.querySelector("input"), Number(button.dataset.step)),
  "[data-move]": (button) => {
    const row = button.closest("li");
    if (button.dataset.move === "up") row.previousElementSibling?.before(row);
    else row.nextElementSibling?.after(row);
    button.focus();
  },
};
document.addEventListener("click", (event) => {
  for (const [selector, handle] of Object.entries(clicks)) {
    const button = event.target.closest(selector);
    if (button) handle(button, event);
  }
});

// The reply can arrive between the halves of a double click, and put another button under the pointer.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button:not([data-step], [data-move], [data-repeats])")) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}, true);

document.addEventListener("mousedown", (event) => {
  const box = event.target.matches("dialog") && event.target.getBoundingClientRect();
  const isOutside = box && (event.x < box.left || event.x > box.right || event.y < box.top || event.y > box.bottom);
  if (isOutside && event.detail === 1 && mayClose(event.target)) event.target.close();
});

function step(field, by) {
  const from = Number((field.value || field.placeholder).replace("−", "-"));
  field.value = (Number.isInteger(from) ? from : 0) + by;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("keydown", (event) => {
  if (event.isComposing) return; // an input method is using Enter and the arrows
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (by && event.target.matches(".number input")) {
    event.preventDefault();
    step(event.target, by);
  } else if (event.key === "Enter" && !event.shiftKey && event.target.matches("[data-enter-sends], [data-filter]")) {
    event.preventDefault();
    if (!event.target.dataset.filter) event.target.form.querySelector("button").click();
  }
});

const alike = new Intl.Collator("en", { sensitivity: "base" });
const plainly = (text) => text.normalize().replace(/[‘’]/g, "'").replace(/\p{Cf}/gu, "");

/** Ignoring case and accents, so that "soren" finds Søren. */
function holds(text, wanted) {
  const [whole, part] = [plainly(text), plainly(wanted)];
  return whole.split("").some((_, at) => alike.compare(whole.slice(at, at + part.length), part) === 0);
}

function filterBy(box) {
  const words = box.value.split(/\s+/).filter(Boolean);
  for (const list of document.querySelectorAll(box.dataset.filter)) {
    for (const item of list.children) item.hidden = !words.every((word) => holds(item.dataset.words ?? item.textContent, word));
  }
}
document.addEventListener("input", ({ target }) => target.dataset.filter && filterBy(target));
document.addEventListener("redrawn", ({ target }) => target.querySelectorAll("[data-filter]").forEach(filterBy));

const TIME_FORMATS = {
  date: { dateStyle: "medium" },
  time: { timeStyle: "short" },
  both: { dateStyle: "medium", timeStyle: "short" },
};
export function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-show]")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], TIME_FORMATS[time.dataset.show]);
  }
}
showLocalTimes();
document.addEventListener("htmx:afterSettle", showLocalTimes);

// Whoever comes Back to a page and presses Duplicate again wants another copy.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const key of document.querySelectorAll("[name=once][data-preserve]")) key.value = Math.random().toString(36).slice(2);
});

document.querySelector("[data-send-at-once]")?.submit();
