// Where the focus and the scrolling go when a page has been drawn, as its attributes say:
//   data-focus   where typing goes unless something else wants it
//   data-fill-in a dialog's form, whose first field gets the focus
//   data-reveal  scrolled into view when it first appears
//   data-rewind  scrolled back to its top whenever this value changes

const noticed = new Map();
const rewoundAt = new WeakMap();

// On a touch screen, giving a field the focus raises a keyboard over the page.
const hasKeyboard = () => matchMedia("(pointer: fine)").matches;

export function placeFocusAndScroll() {
  openDialog();
  onceEach("[data-reveal]", reveal);
  onceEach("[data-focus]", (element) => hasKeyboard() && element.focus());
  for (const pane of document.querySelectorAll("[data-rewind]")) {
    if (rewoundAt.get(pane) !== pane.dataset.rewind) pane.scrollTop = 0;
    rewoundAt.set(pane, pane.dataset.rewind);
  }
}

/** Take the focus from a form that is done with, unless it has been put elsewhere since. */
export function releaseFocus(form) {
  const focused = document.activeElement;
  if (!(focused === document.body || (form.contains(focused) && focused.matches("input")))) return;
  if (hasKeyboard()) document.querySelector("[data-focus]")?.focus();
  else focused.blur();
}

function reveal(element) {
  // A sticky element always counts as in view, though its place in the list may not be.
  element.style.position = "static";
  element.scrollIntoView({ block: "nearest" });
  element.removeAttribute("style");
}

function openDialog() {
  const dialog = document.querySelector("dialog:not([open])");
  if (!dialog) return;
  dialog.showModal();
  if (hasKeyboard()) dialog.querySelector("[data-fill-in] :is(input, select, summary, button)")?.focus();
}

function onceEach(selector, act) {
  const element = document.querySelector(selector);
  if (element && element !== noticed.get(selector)) act(element);
  noticed.set(selector, element);
}
