// The history's pages: the reader's time zone, filters, copying a recap, and stepping through a replay.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `boxcars_zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

// Arrow keys change a closed list at every press, so someone at the keyboard sends the form when they are ready.
let isPointing = true;
document.addEventListener("pointerdown", () => (isPointing = true));
document.addEventListener("keydown", () => (isPointing = false));
document.addEventListener("change", ({ target }) => {
  if (isPointing && target.matches("[data-sends-on-change] select")) target.form.querySelector("button").click();
});

document.addEventListener("close-dialog", () => location.reload());

// Whoever is reading isn't moved. They are told once, and the asking stops.
const news = document.querySelector("#news button");
news?.addEventListener("click", () => {
  const address = new URL(location.href);
  address.searchParams.delete("before");
  address.searchParams.delete("after");
  address.href === location.href ? location.reload() : location.assign(address);
});
document.addEventListener("changed", async () => {
  if (!news?.hidden) return;
  const { askAt, newest } = news.parentElement.dataset;
  const reply = await fetch(askAt + location.search, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (reply?.ok && (await reply.text()) !== newest) news.hidden = false;
});

for (const button of document.querySelectorAll("[data-copies]")) {
  button.addEventListener("click", () => {
    document.getElementById(button.dataset.copies).select();
    // Plain HTTP has no navigator.clipboard.
    button.nextElementSibling.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it yourself";
  });
}

function replay(transport) {
  const slider = transport.querySelector("input");
  const keys = transport.dataset.keys.split(" ");
  const within = (step) => Math.min(Math.max(step, 1), keys.length);
  const address = (step) => `${transport.dataset.base}${keys[within(step) - 1]}/${location.search}`;
  let shown = slider.valueAsNumber;
  let isLoading = false;

  // One request at a time, and then the latest step wanted: dragging the slider skips those between.
  async function catchUp() {
    if (isLoading) return;
    isLoading = true;
    while (shown !== slider.valueAsNumber) {
      const step = slider.valueAsNumber;
      let arrived = false;
      transport.addEventListener("htmx:afterRequest", ({ detail }) => (arrived = detail.successful), { once: true });
      await htmx.ajax("GET", address(step), { source: transport, target: "#step", swap: "innerHTML" }).catch(() => {});
      if (arrived) show(step);
      else slider.value = shown;
    }
    isLoading = false;
  }

  function show(step) {
    shown = step;
    history.replaceState(null, "", address(step));
    for (const link of transport.querySelectorAll("[data-by]")) link.href = address(step + Number(link.dataset.by));
  }

  function move(by, event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    slider.value = within(slider.valueAsNumber + by);
    catchUp();
  }

  slider.addEventListener("input", catchUp);
  for (const link of transport.querySelectorAll("[data-by]")) {
    link.addEventListener("click", (event) => move(Number(link.dataset.by), event));
  }
  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -keys.length, End: keys.length }[event.key];
    if (by && !event.target.matches(".track")) move(by, event);
  });
}

const transport = document.getElementById("transport");
if (transport) replay(transport);
