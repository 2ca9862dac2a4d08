// The paste box: files, the size limit and the focus. And copying a sheet as text.

const MAX_BYTES = 1024 * 1024;
const isTooBig = (form) => Math.max(new Blob([form.elements.text.value]).size, form.elements.file.files[0]?.size ?? 0) > MAX_BYTES;

// The server would refuse it too, but only after all of it had been sent.
document.addEventListener("htmx:confirm", (event) => {
  const form = event.target;
  if (form.id !== "paste") return;
  const refused = isTooBig(form);
  document.getElementById("paste-too-big").hidden = !refused;
  if (!refused) return;
  event.preventDefault();
  form.elements.file.value = "";
  document.getElementById("paste-preview").replaceChildren();
});

// A button's click is newer than any typing, so the preview that the typing was waiting for mustn't overtake it.
document.addEventListener("htmx:confirm", (event) => {
  const form = event.target;
  if (form.id !== "paste") return;
  if (event.detail.triggeringEvent?.type === "submit") form.dataset.sending = "";
  else if ("sending" in form.dataset) event.preventDefault();
});
document.addEventListener("htmx:afterRequest", ({ detail: { elt: form, requestConfig } }) => {
  if (form.id === "paste" && requestConfig.triggeringEvent?.type === "submit") delete form.dataset.sending;
});

// htmx remembers the last button clicked until it loses the focus, which in Safari it never had.
document.addEventListener("htmx:configRequest", ({ detail: { elt, formData, triggeringEvent } }) => {
  if (elt.id !== "paste" || triggeringEvent?.type === "submit") return;
  for (const button of ["save", "fix", "unfix", "split", "lines", "rename"]) formData.delete(button);
});

document.addEventListener("redrawn", ({ target: preview }) => {
  if (preview.id !== "paste-preview") return;
  const { text, file } = preview.closest("form").elements;
  if ("fileText" in preview.dataset) {
    text.value = preview.dataset.fileText;
    file.value = "";
  }
  const fix = preview.querySelector("[data-new-fix]");
  fix?.removeAttribute("data-new-fix");
  fix?.focus();
  if (fix?.matches("input")) fix.select();
});

// Enter ends the typing of a name. It would otherwise save everyone.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches?.(".paste-name input")) event.preventDefault();
});

const boxFor = (event) => event.dataTransfer.types.includes("Files") && event.target.closest?.("#paste");
document.addEventListener("dragover", (event) => boxFor(event) && event.preventDefault());
document.addEventListener("drop", (event) => {
  const form = boxFor(event);
  if (!form) return;
  event.preventDefault();
  form.elements.file.files = event.dataTransfer.files;
  form.dispatchEvent(new Event("input"));
});

function copyFocusedText() {
  if (!document.activeElement.matches("[data-copies]")) return;
  document.activeElement.select();
  // navigator.clipboard doesn't exist on plain HTTP, which is how a home network is served.
  const copied = document.execCommand("copy");
  document.getElementById("copied").textContent = copied ? "Copied to the clipboard." : "It is selected: copy it as usual.";
}
document.addEventListener("focusin", copyFocusedText);
copyFocusedText(); // The dialog that loads this script may have opened already.

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-tick-all]")) return;
  for (const box of target.closest("fieldset").querySelectorAll("[type=checkbox]")) box.checked = true;
});
