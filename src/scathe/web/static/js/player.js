// The players' page, which the server sends whole whenever it changes.

import "./controls.js";
import "./tips.js";
import { placeFocusAndScroll } from "./focus.js";
import { listen } from "./connection.js";
import { draw, drawn } from "./view.js";

// A move's panel closes once it is sent, even if the move was free and so changed nothing on the page.
document.addEventListener("reset", ({ target: form }) => form.popover && form.togglePopover(false));

placeFocusAndScroll();
listen(`${location.pathname}/events`, async (html) => {
  await drawn(); // A page that was fetched after this player's own move may be older than this one.
  draw(html);
});
