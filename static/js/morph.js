// An htmx swap that edits the page in place, so that focus, typing, scrolling and open folds survive a redraw.

const editedAt = new Map();
let clock = 0;
let askedAt = 0;

// What someone changed after the request left is newer than its reply.
const isNewer = (field) => (editedAt.get(field.name) ?? 0) > askedAt;
// A plain form is sent only when it is submitted, so no redraw knows what has been put in it.
const isUnsent = (field) => editedAt.has(field.name) && field.form?.matches(":not([data-sends], [hx-post], [hx-get])");
export const noteEdit = (field) => editedAt.set(field.name, ++clock);

// A redraw that someone else caused must not take away a refusal that is still being read.
export const isCatchingUp = (event) => "X-Catching-Up" in (event.detail.requestConfig?.headers ?? {});
let keepsErrors = false;

let overwritesFocus = false;
export function overwriteFocusedField(wanted) {
  overwritesFocus = wanted;
}

document.addEventListener("input", (event) => noteEdit(event.target), true);
document.addEventListener("htmx:beforeRequest", (event) => (event.detail.xhr.askedAt = clock));
document.addEventListener("htmx:beforeSwap", (event) => {
  askedAt = event.detail.xhr.askedAt;
  keepsErrors = isCatchingUp(event);
});

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-preserve")) return;
  if (old.matches("input, textarea, select")) return morphField(old, fresh);
  copyAttributes(old, fresh);
  morphChildren(old, fresh);
}

function morphField(old, fresh) {
  const sameField = old.name === fresh.name;
  const isTypedIn = old === document.activeElement && old.matches("textarea, input:not([type])") && !overwritesFocus;
  const { value, checked } = sameField && (isNewer(old) || isUnsent(old) || isTypedIn) ? old : fresh;
  copyAttributes(old, fresh);
  if (old.matches("select")) morphChildren(old, fresh);
  if (old.matches("[type=checkbox], [type=radio]")) old.checked = checked;
  else if (old.value !== value) old.value = value;
}

function copyAttributes(old, fresh) {
  const isOurs = (name) => name === "data-arrived" || (name === "open" && !fresh.hasAttribute("data-insist"));
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isOurs(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isOurs(name)) old.setAttribute(name, value);
  }
}

// A group of controls is known by its first one, so that a group appearing above it doesn't replace it.
const identity = (node) => node.id || (node.matches?.(".group") && node.querySelector("[id]")?.id) || "";
const shape = (node) => `${node.nodeName} ${node.nodeName === "INPUT" ? node.type : ""}`;
const errorsIn = (parent) => [...parent.children].filter((child) => child.matches(".error"));

function morphChildren(parent, fresh) {
  const wanted = [...fresh.childNodes];
  const named = new Map();
  const unnamed = new Map();
  const errors = new Set(keepsErrors && !errorsIn(fresh).length ? errorsIn(parent) : []);
  for (const node of parent.childNodes) {
    if (errors.has(node)) continue;
    if (identity(node)) named.set(identity(node), node);
    else unnamed.set(shape(node), [...(unnamed.get(shape(node)) ?? []), node]);
  }
  const twins = wanted.map((node) => {
    const twin = identity(node) ? named.get(identity(node)) : unnamed.get(shape(node))?.shift();
    named.delete(identity(node));
    return twin && shape(twin) === shape(node) ? twin : null;
  });
  const kept = new Set([...twins, ...errors]);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let cursor = parent.firstChild;
  wanted.forEach((node, index) => {
    const twin = twins[index];
    if (twin) morph(twin, node);
    while (errors.has(cursor)) cursor = cursor.nextSibling;
    // Moving an element takes its focus away, so what lies before the focused one moves instead.
    if (twin && (twin === cursor || twin.contains(document.activeElement))) cursor = twin.nextSibling;
    else parent.insertBefore(twin ?? node, cursor);
  });
}

function redraw(target, fresh) {
  morph(target, fresh);
  htmx.process(target);
  target.dispatchEvent(new CustomEvent("redrawn", { bubbles: true, detail: { isUnasked: keepsErrors } }));
}

// For what the server sent without being asked.
export function redrawUnasked(target, fresh) {
  [askedAt, keepsErrors, overwritesFocus] = [clock, true, false];
  redraw(target, fresh);
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    redraw(target, fragment.firstElementChild);
    return [];
  },
});
