// Closing a dialog. What was entered in it is never discarded without a word.

import { hasUnsentEntries } from "./fields.js";
import { showNotice } from "./notices.js";
import { show } from "./view.js";

export const NO_DIALOG = { dialog: null, about: null, ability: null };

let warnedAbout = null;

document.addEventListener("close", ({ target }) => target.isConnected && show(NO_DIALOG), true);

document.addEventListener("pointerdown", ({ target }) => {
  if (target.nodeName !== "DIALOG") return;
  if (hasUnsentEntries(target)) showNotice("What you entered is still here. Close the form to discard it.");
  else target.close();
});

document.addEventListener("keydown", (event) => {
  const dialog = event.key === "Escape" && document.querySelector("dialog[open]");
  if (!dialog || !hasUnsentEntries(dialog)) return;
  if (dialog === warnedAbout && !event.repeat) return showNotice();
  event.preventDefault();
  warnedAbout = dialog;
  showNotice("What you entered is still here. Press Escape again to discard it.");
});

document.addEventListener("input", () => (warnedAbout = null));
