// The page as the server last drew it.

import { address, moveTo, parameter } from "./address.js";
import { placeFocusAndScroll } from "./focus.js";
import { showConnection } from "./connection.js";
import { digestsIn, morphPage } from "./morph.js";

const RETRY_MS = 1_000;

let drawing = null;
let isStale = false;
let retry;

export const drawn = () => drawing;

/** Draw the page again. Calls that come while one is on its way share the next one. */
export function refresh() {
  isStale = true;
  drawing ??= (async () => {
    try {
      while (isStale) {
        isStale = false;
        const asked = address();
        const answer = await fetch(asked, { headers: { "Scathe-Digests": digestsIn(document) } });
        const html = await answer.text();
        if (asked !== address()) continue;
        if (answer.redirected) moveTo(answer.url);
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
  const url = new URL(address());
  // An aim holds for one turn, so the address says which, and the server drops it afterwards.
  const turn = parameter("turn") ?? document.querySelector("[data-turn]")?.dataset.turn ?? null;
  for (const [name, value] of Object.entries({ turn, ...changes })) {
    if (value === null || value === "") url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  moveTo(url);
  return refresh();
}

export function draw(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("page");
  if (fresh) morphPage(document.getElementById("page"), fresh);
  placeFocusAndScroll();
  document.dispatchEvent(new Event("drawn"));
}
