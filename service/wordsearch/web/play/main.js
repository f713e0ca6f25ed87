// The Play page, at / and at /play/{play_id}.

import { PLAY_ID } from "../common/root.js";
import { openHomePage } from "./home.js";
import { openLinkPage } from "./link.js";

if (PLAY_ID) openLinkPage();
else openHomePage();
