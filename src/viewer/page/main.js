// Starts both screens, and opens the one that the address names.

import "./board-panel.js";
import "./cube-panel.js";
import { watchBackEnd } from "./api.js";
import { byId, setText } from "./dom.js";
import { followHistory } from "./screen.js";

// The server has put the token into a cookie, and no link from here on may carry it.
const address = new URL(location.href);
address.searchParams.delete("token");
history.replaceState(history.state, "", address);

watchBackEnd((absence) => setText(byId("away"), absence));
addEventListener("popstate", followHistory);
followHistory();
document.body.inert = false;
