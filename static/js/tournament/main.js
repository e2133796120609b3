// A tournament's public pages. Each part does nothing on a page that has no use for it.

import "./find.js";
import "./rows.js";
import "./scores.js";
