// Keeps a page up to date. The server says which version is current, never what changed, so a missed notice costs nothing.
// A page that is behind gets a "changed" event, with its new stage if the server sent one, or `data-live` is fetched again.
import { hearCall } from "./turn.js";

const POLL_WITH_STREAM = 45_000; // which also tells the server that a player is still here
const POLL_WITHOUT = 3_000;
// Some tunnels count requests, and a remote player's tab is hidden for most of an evening. On a home network nobody counts.
const POLL_HIDDEN = location.protocol === "https:" ? 10_000 : POLL_WITHOUT;
const FIRST_WORD_WITHIN = 4_000; // any slower, and a proxy is buffering the stream
const QUIET_WITHIN = 40_000; // the server says something every 15 seconds
const RETRY_BUFFERED = 60_000;
const OUTAGES = [0, 502, 503, 504]; // no reply, a proxy with no server behind it, or no database
const LONGEST_QUERY = 2_000; // proxies refuse long addresses

const light = document.getElementById("live");
const here = document.getElementById("here");
const stage = document.getElementById("stage");
const address = light.dataset.address;
const callQuery = document.getElementById("call") && !stage?.matches(".own") ? "?call" : "";
const sharesAConnection = /^h[23]/.test(performance.getEntriesByType("navigation")[0]?.nextHopProtocol);

let stream = null;
let streamQuery = "";
let isStreaming = false;
let noStreamUntil = 0;
let pollTimer, silenceTimer, compareTimer;
let latest = null;
let pulses = 0;
let isFetching = false;
let outages = 0;
let asking;

function show(state) {
  if (light.textContent !== state) light.textContent = state;
  light.className = state === "Live" ? "on" : "off";
}

function hear(pulse, query) {
  pulses += 1;
  show("Live");
  if (callQuery) hearCall(pulse.call ?? "");
  if (pulse.asking !== asking) document.dispatchEvent(new Event("seats-asked-for"));
  asking = pulse.asking;
  document.dispatchEvent(new CustomEvent("pulse", { detail: pulse }));
  const countMoved = here && pulse.here !== undefined && String(pulse.here) !== here.dataset.count;
  if (countMoved) {
    here.dataset.count = pulse.here;
    here.textContent = `${pulse.here} player${pulse.here === 1 ? "" : "s"} here`;
  }
  latest = { ...pulse, query, insists: countMoved || latest?.insists };
  catchUp();
}

// A reply that is on its way may bring this very version, so the comparison waits for it.
function catchUp() {
  clearTimeout(compareTimer);
  if (!latest) return;
  if (isFetching || document.body.hasAttribute("data-busy")) return void (compareTimer = setTimeout(catchUp, 30));
  const { version, insists, after, query, stage: sent } = latest;
  latest = null;
  if (version && version === (stage ?? light).dataset.version && !insists) return;
  const fits = sent && after === stage.dataset.version && query === wishes();
  document.dispatchEvent(new CustomEvent("changed", { detail: fits ? sent : null }));
  if (!stage) fetchAgain(version);
}

async function fetchAgain(version) {
  const region = document.querySelector("[data-live][id]");
  const before = outages;
  try {
    isFetching = true;
    if (region) {
      const request = { source: region, target: region, select: `#${region.id}`, swap: "morph" };
      await htmx.ajax("GET", location.pathname + location.search, request);
    }
    if (outages === before) light.dataset.version = version;
  } catch {
    show("Offline"); // and the next poll finds the page still behind
  } finally {
    isFetching = false;
  }
}

function pollIn(delay) {
  clearTimeout(pollTimer);
  pollTimer = setTimeout(poll, delay);
}

async function poll() {
  const before = pulses;
  try {
    const reply = await fetch(address + callQuery, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout?.(8_000) });
    // A tunnel that is down refuses too, but not with our own headers.
    if (reply.status >= 400 && reply.status < 500 && reply.headers.get("Cache-Control") === "no-store") {
      // A GM may have a half-made action to keep. Anyone else is shown why they were cut off.
      if (!("stays" in light.dataset)) return location.reload();
      show("Signed out");
    } else {
      const pulse = await reply.json();
      if (pulses === before) hear(pulse);
      openStream();
    }
  } catch {
    closeStream();
    show("Offline");
  }
  pollIn(isStreaming ? POLL_WITH_STREAM : document.hidden ? POLL_HIDDEN : POLL_WITHOUT);
}

// A player's own page asks for its stages, whose form depends on the last action that it sent.
function wishes() {
  const last = document.querySelector("#stage.own #action [name=last]");
  const query = last ? `?stage=${encodeURIComponent(last.value)}` : callQuery;
  return query.length > LONGEST_QUERY ? "" : query;
}

// Before HTTP/2, a browser allows only six connections to a host, so a hidden tab gives up its stream and polls.
function openStream() {
  if (stream || (document.hidden && !sharesAConnection) || Date.now() < noStreamUntil) return;
  streamQuery = wishes();
  stream = new EventSource(`${address}stream/${streamQuery}`);
  expectWordWithin(FIRST_WORD_WITHIN);
  stream.addEventListener("quiet", () => expectWordWithin(QUIET_WITHIN));
  stream.addEventListener("message", ({ data }) => {
    isStreaming = true;
    expectWordWithin(QUIET_WITHIN);
    hear(JSON.parse(data), streamQuery);
  });
  stream.addEventListener("error", () => {
    noStreamUntil = isStreaming ? 0 : Date.now() + POLL_WITHOUT;
    startOver();
  });
}

function expectWordWithin(delay) {
  clearTimeout(silenceTimer);
  silenceTimer = setTimeout(() => {
    noStreamUntil = isStreaming ? 0 : Date.now() + RETRY_BUFFERED;
    startOver();
  }, delay);
}

function closeStream() {
  stream?.close();
  clearTimeout(silenceTimer);
  [stream, isStreaming] = [null, false];
}

function startOver() {
  closeStream();
  pollIn(0);
}

document.addEventListener("redrawn", () => {
  if (!stream || streamQuery === wishes()) return;
  closeStream();
  openStream();
});
// A redraw replaces only a region, and the campaign's look is the whole page's.
document.addEventListener("redrawn", ({ target: { dataset } }) => {
  if (!("look" in dataset)) return;
  document.documentElement.dataset.look = dataset.look;
  const link = document.getElementById("looks");
  if (dataset.look && !link.href) Object.assign(link, { rel: "stylesheet", href: link.dataset.later });
});
// A redraw that failed leaves the page behind, and its stream won't say so again.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!OUTAGES.includes(detail.xhr.status)) return;
  outages += 1;
  pollIn(POLL_WITHOUT);
});
document.addEventListener("visibilitychange", startOver);
addEventListener("online", startOver);
addEventListener("offline", startOver);
addEventListener("pagehide", closeStream);
addEventListener("pageshow", (event) => event.persisted && startOver());
openStream();
pollIn(POLL_WITHOUT);
