// One process for all suites, so that they share a browser and a back end.

import "./suites/loading.js";
import "./suites/playing.js";
import "./suites/searching.js";
import "./suites/cube.js";
import "./suites/history.js";
import "./suites/layout.js";
import "./suites/package.js";
