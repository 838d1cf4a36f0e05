// The players' page, which the server sends whole whenever it changes.

import "./controls.js";
import "./tips.js";
import { settle } from "./attention.js";
import { listen } from "./connection.js";
import { draw } from "./view.js";

settle();
listen(`${location.pathname}/events`, draw);
