// What is selected or open is in the page's address, so that a reload keeps it.

// Safari refuses more than 100 changes of address in 10 seconds, which dragging a slider can make.
const MIN_GAP_MS = 120;

let current = location.href;
let resting = null;

export const address = () => current;
export const parameter = (name) => new URL(current).searchParams.get(name);

export function moveTo(url) {
  current = String(url);
  if (!resting) updateHistory();
}

function updateHistory() {
  resting = null;
  if (current === location.href) return;
  history.replaceState(null, "", current);
  resting = setTimeout(updateHistory, MIN_GAP_MS);
}
