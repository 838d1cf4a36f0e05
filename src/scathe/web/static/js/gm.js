// Every page of the GM's.

import "./commandline.js";
import "./controls.js";
import "./tips.js";
import "./uploads.js";
import { listen } from "./connection.js";
import { refresh, settle } from "./view.js";

settle();
listen("/events", (version) => version === document.getElementById("page").dataset.version || refresh());
