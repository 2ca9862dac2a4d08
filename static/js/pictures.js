// The picker, pictures that are pasted or dropped on a page, and a handout's arrival on a player's screen.
import { openDialog } from "./page.js";

const find = (selector) => document.querySelector(selector);
const openPicker = () => (find("dialog[open]") ?? find("main")).querySelector(".picker");
let uploads = 0;
let pressed = null; // a button that was pressed while the picture was on its way

/** With no file, it empties the picker. */
async function upload(picker, file) {
  const say = (kind, text) => (picker.querySelector(kind).textContent = text);
  if (file?.size > Number(picker.dataset.most)) return say(".error", picker.dataset.tooLarge);
  const [form, body, mine] = [picker.closest("form"), new FormData(), ++uploads];
  for (const field of picker.querySelectorAll("[type=hidden]")) body.append(field.name, field.value);
  body.append(...(file ? ["file", file] : ["clear", ""]));
  pressed = null;
  picker.setAttribute("aria-busy", "true");
  say(".error", "");
  say(".hint", file ? "Sending the picture…" : "");
  const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true" };
  const reply = await fetch(picker.dataset.upload, { method: "POST", body, headers }).catch(() => null);
  const text = await reply?.text().catch(() => "");
  if (mine !== uploads || !picker.isConnected) return;
  picker.removeAttribute("aria-busy");
  say(".hint", "");
  if (!text || ![200, 422].includes(reply.status)) {
    const isOurs = text && reply.headers.get("Content-Type")?.startsWith("text/plain");
    return say(".error", isOurs ? text : "The picture didn't reach the server. Try again.");
  }
  picker.outerHTML = text;
  if (reply.ok) form.querySelector("[name=picture]").dispatchEvent(new Event("input", { bubbles: true })); // it is unsaved now
  await startCropper();
  form.querySelector(file && reply.ok ? ".frame, .primary" : ".picker [type=file]").focus();
  if (reply.ok) pressed?.click();
}

async function startCropper() {
  const cropper = find(".cropper:not([data-started])");
  if (cropper) (await import("./cropper.js")).start(cropper);
}
document.addEventListener("htmx:afterSwap", startCropper);

document.addEventListener("change", ({ target }) => {
  if (target.matches(".looks input")) document.documentElement.dataset.look = target.value;
  if (!target.matches(".picker [type=file]") || !target.files[0]) return;
  upload(target.closest(".picker"), target.files[0]);
  target.value = "";
});
document.addEventListener("click", ({ target }) => {
  if (target.matches(".picker [data-clear]")) upload(target.closest(".picker"));
  for (const menu of document.querySelectorAll(".rest[open]")) menu.open = menu.firstChild.contains(target);
});
document.addEventListener("submit", (event) => {
  if (!event.target.querySelector(".picker[aria-busy]")) return;
  pressed = event.submitter;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);

/** The dialog for a picture that lands on this element: for a notebook's page, someone's portrait, or else something to show. */
function dialogFor(element) {
  if (find("dialog[open]") || element.closest("#paste, [type=file]")) return null;
  const writing = element.closest("[data-takes-pictures]");
  if (writing) return writing.dataset.takesPictures;
  const card = element.closest("#stage .card")?.querySelector("[data-menu]");
  if (card) return find("#stage").dataset.play.replace(/play\/$/, `characters/${card.dataset.menu}/portrait/`);
  return element.closest("[data-portrait]")?.dataset.portrait ?? find("#show")?.dataset.dialog;
}

const looksLikeAPicture = ({ kind, type }) => kind === "file" && (!type || type.startsWith("image/"));

function wants({ target }, data) {
  if (!(target instanceof Element) || !data?.types.includes("Files")) return false;
  return Boolean(openPicker() || ([...data.items].some(looksLikeAPicture) && dialogFor(target)));
}

async function take(event, data) {
  if (event.defaultPrevented || !wants(event, data) || !data.files[0]) return;
  event.preventDefault();
  const file = data.files[0];
  if (!openPicker()) await openDialog(dialogFor(event.target));
  if (openPicker()) upload(openPicker(), file);
}

document.addEventListener("dragover", (event) => wants(event, event.dataTransfer) && event.preventDefault());
document.addEventListener("drop", (event) => take(event, event.dataTransfer));
// A word processor copies a picture of the text along with it.
document.addEventListener("paste", (event) => {
  const isText = event.target.matches?.("textarea, input:not([type=file])") && event.clipboardData.getData("text/plain");
  if (!isText) take(event, event.clipboardData);
});

// A handout opens by itself for a player, unless they are in the middle of something, and closes when it is taken down.
const showing = () => ({ ...find("#showing")?.dataset });
let known = showing();
document.addEventListener("redrawn", () => {
  const [{ keyShown: before, raised }, { keyShown: now }] = [known, (known = showing())];
  if ((before === now && raised === known.raised) || !find("#to-handouts")) return;
  if (before && before !== now && find("dialog[open] .viewer")?.dataset.keyShown === before) find("#dialog").close();
  if (!now) return;
  find("#to-handouts").hidden = false;
  const isBusy = find("dialog[open], .question:not(.theirs)") || document.activeElement.matches("textarea, input:not([type])");
  if (!isBusy) openDialog(find("#showing button").dataset.dialog);
});
