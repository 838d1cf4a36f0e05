// The page as the server last drew it. What is selected or open is in the address, so a reload keeps it.

import { showConnection } from "./connection.js";
import { morph } from "./morph.js";

const RETRY_MS = 1_000;

let drawing = null;
let isStale = false;
let retry;

export const drawn = () => drawing;
export const parameter = (name) => new URLSearchParams(location.search).get(name);

/** Draw the page again. Calls that come while one is on its way share the next one. */
export function refresh() {
  isStale = true;
  drawing ??= (async () => {
    try {
      while (isStale) {
        isStale = false;
        const asked = location.href;
        const answer = await fetch(asked);
        const html = await answer.text();
        if (asked !== location.href) continue;
        if (answer.redirected) history.replaceState(null, "", answer.url);
        draw(html);
      }
    } catch {
      showConnection("lost");
      clearTimeout(retry);
      retry = setTimeout(refresh, RETRY_MS);
    } finally {
      drawing = null;
    }
  })();
  return drawing;
}

/** Change what is selected or open. An empty value drops its parameter. */
export function show(changes) {
  const url = new URL(location);
  // An aim holds for one turn, so the address says which, and the server drops it afterwards.
  const turn = parameter("turn") ?? document.querySelector("[data-turn]")?.dataset.turn ?? null;
  for (const [name, value] of Object.entries({ ...changes, turn })) {
    if (value === null || value === "") url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  history.replaceState(null, "", url);
  return refresh();
}

export function draw(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("page");
  if (fresh) morph(document.getElementById("page"), fresh);
  settle();
}

/** Open a dialog that has just been drawn, and bring to notice whatever asks for it for the first time. */
export function settle() {
  document.querySelector("dialog[data-modal]:not([open])")?.showModal();
  onceEach("[data-reveal]", (element) => element.scrollIntoView({ block: "nearest" }));
  onceEach("[data-focus]", (element) => matchMedia("(pointer: fine)").matches && element.focus());
  document.dispatchEvent(new Event("drawn"));
}

const noticed = new Map();

function onceEach(selector, act) {
  const element = document.querySelector(selector);
  if (element && element !== noticed.get(selector)) act(element);
  noticed.set(selector, element);
}
