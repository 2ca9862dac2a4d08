// Leaving an edit form with unsaved changes asks first. Such a form is known by its record of what it was shown.

const RECORD = "[name=opened_with]";
const edited = new WeakSet();
let sent = null;

// The server marks the record of a form that it has handed back unsaved.
const isUnsaved = (form) => form.querySelector(edited.has(form) ? RECORD : `${RECORD}[data-unsaved]`);
// In a dialog, only writing is worth a question: a number or a tick is quicker to enter again.
const matters = (form) => !form.closest("dialog") || form.matches("dialog[open] form:has(textarea)");
const hasUnsaved = (within) => [...within.querySelectorAll("form")].some((form) => form !== sent && matters(form) && isUnsaved(form));

export const mayClose = (dialog) => !hasUnsaved(dialog) || confirm("Close without saving your changes?");

document.addEventListener("input", ({ target }) => {
  if (target.form) edited.add(target.form);
  sent = null;
});
document.addEventListener("submit", (event) => (sent = event.defaultPrevented ? null : event.target));
addEventListener("beforeunload", (event) => hasUnsaved(document) && event.preventDefault());

// Its question may lie far down the page, and Save again would answer it unread.
document.querySelector("[data-unsaved]")?.closest("form").querySelector(".error")?.scrollIntoView({ block: "center" });
