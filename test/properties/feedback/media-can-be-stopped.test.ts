import { claimsAbout } from "../../support/claims.ts";
import { inFrame, tone } from "../../support/page-parts.ts";

const { violated, holds, spares } = claimsAbout("media-can-be-stopped");

const page = (attributes: string, html = "") =>
  `<h1>Ferns</h1><audio id="sound" autoplay ${attributes} src="${tone()}"></audio>${html}`;

violated("a loop plays on a page with no controls", "Tab", page("loop"), /Sound plays by itself/);

violated("a loop plays in a frame", "Tab", inFrame(page("loop")), /Sound plays by itself/);

holds(
  "a button in the frame pauses it",
  "Tab",
  inFrame(page("loop", `<button onclick="sound.pause()">Pause</button>`)),
);

violated(
  "the pause button does nothing",
  "Tab",
  page("loop", "<button>Pause</button>"),
  /no control that Tab reaches stops it/,
);

holds(
  "a placeholder link mutes it",
  "Tab",
  page("loop", `<button>Menu</button><a href="#" onclick="sound.muted = true">Mute</a>`),
);

holds("the player has the browser's own controls", "Tab", page("loop controls"));

spares("a short sound is over in time", "Tab", page("", "<button>Menu</button>"), /Menu, button/);
