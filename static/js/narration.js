// Narration belongs to whoever typed it, not to one form. The tab keeps it until it is sent or thrown away.

const TEXT = "extras.narration";
const stage = document.getElementById("stage");
const place = `narration ${stage.matches(".own") ? "own" : stage.dataset.query} ${stage.dataset.play}`;
const field = (selector) => stage.querySelector(`#action ${selector}`);
const kept = () => JSON.parse(sessionStorage.getItem(place));
const secretBox = () => field("[type=checkbox][name='extras.secret']");
// While a roll is amended, the box holds that roll's words.
const box = () => (field("[name=amends]")?.value ? null : field(`[name='${TEXT}']`));

stage.addEventListener("input", ({ target }) => {
  if (!box() || (target !== box() && target !== secretBox())) return;
  sessionStorage.setItem(place, JSON.stringify({ text: box().value, isSecret: secretBox()?.checked }));
});

export function restoreNarration() {
  if (!box() || box().value || !kept()?.text) return;
  box().value = kept().text;
  if (kept().isSecret && secretBox()) secretBox().checked = true; // or a secret's words would go out in the open
}
restoreNarration();

// Given the form as it was sent. Anything typed since then stays.
export function forgetNarration(sent) {
  if (sent.get(TEXT) === kept()?.text) sessionStorage.removeItem(place);
}
