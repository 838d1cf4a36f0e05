// Bring a live element into line with a freshly rendered one, keeping focus, scrolling and whatever is being typed.

const keyOf = (node) => node.id || node.dataset?.key || "";
const isSameKind = (a, b) => a.nodeName === b.nodeName && keyOf(a) === keyOf(b);

// A request's headers are limited in size.
const MAX_DIGESTS = 1_000;

/** The digests of the elements that the server may leave out if they have not changed. See digests.py. */
export const digestsIn = (page) => [...elementsByDigest(page).keys()].slice(0, MAX_DIGESTS).join(" ");

const elementsByDigest = (page) =>
  new Map([...page.querySelectorAll("[data-digest]")].map((element) => [element.dataset.digest, element]));

export function morphPage(live, fresh) {
  const shown = elementsByDigest(live);
  morph(live, fresh);
  // These are inside something new, which was inserted whole.
  for (const gap of live.querySelectorAll("[data-left-out]")) gap.replaceWith(shown.get(gap.dataset.digest));
}

function morph(live, fresh) {
  if (fresh.hasAttribute?.("data-left-out") || live.isEqualNode(fresh)) return;
  if (live.nodeType !== Node.ELEMENT_NODE) {
    live.nodeValue = fresh.nodeValue;
  } else if (!live.hasAttribute("data-keep")) {
    copyAttributes(live, fresh);
    morphChildren(live, fresh);
  }
}

function copyAttributes(live, fresh) {
  const isTheUsers = (name) => name === "open" || name === "aria-busy";
  for (const { name } of [...live.attributes]) {
    if (!fresh.hasAttribute(name) && !isTheUsers(name)) live.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (live.getAttribute(name) === value || isTheUsers(name)) continue;
    live.setAttribute(name, value);
    if (name === "selected") live.selected = true;
  }
}

function morphChildren(live, fresh) {
  const keyed = new Map([...live.children].filter(keyOf).map((child) => [keyOf(child), child]));
  const wantedKeys = new Set([...fresh.children].map(keyOf));
  for (const [key, child] of keyed) if (!wantedKeys.has(key)) child.remove();

  let cursor = live.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    const match = keyOf(wanted) ? keyed.get(keyOf(wanted)) : cursor;
    if (match && isSameKind(match, wanted)) {
      // Stray text makes way for an element, since moving the element would take the focus from it.
      while (cursor !== match && cursor?.nodeType === Node.TEXT_NODE) cursor = removed(cursor);
      if (match === cursor) cursor = cursor.nextSibling;
      else live.insertBefore(match, cursor);
      morph(match, wanted);
    } else {
      live.insertBefore(wanted, cursor);
    }
  }
  while (cursor) cursor = removed(cursor);
}

function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
