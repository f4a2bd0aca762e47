// Starts both screens, and opens the one that the address names.

import "./board-panel.js";
import "./cube-panel.js";
import { watchBackEnd } from "./api.js";
import { byId, setText } from "./dom.js";
import { followHistory } from "./screen.js";

watchBackEnd((absence) => setText(byId("away"), absence));
addEventListener("popstate", followHistory);
followHistory();
