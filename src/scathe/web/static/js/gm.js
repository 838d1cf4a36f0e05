// Every page of the GM's.

import "./commandline.js";
import "./controls.js";
import "./tips.js";
import "./uploads.js";
import { placeFocusAndScroll } from "./focus.js";
import { listen } from "./connection.js";
import { answered } from "./requests.js";
import { drawn, refresh } from "./view.js";

placeFocusAndScroll();
listen("/events", async (version) => {
  // The news may be of this page's own change, which it is about to draw anyway.
  await answered();
  await new Promise((resolve) => setTimeout(resolve));
  await drawn();
  if (version !== document.getElementById("page").dataset.version) refresh();
});
