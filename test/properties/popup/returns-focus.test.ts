import { claimsAbout } from "../../support/claims.ts";
import { FLOATING, menuPage } from "./pages.ts";

const { violated, holds, excepts } = claimsAbout("popup-returns-focus");

violated(
  "a menu is unmounted with focus in it",
  "Tab Enter Escape",
  menuPage({ onEscape: "hide();" }),
  /Menu "File" closed on Escape, and focus went to the page body instead of button "Actions"/,
);

const calendarPage = (onEscape: string) => `
  <main><div><input id="date" aria-label="Date">
    <button aria-haspopup="dialog" onclick="calendar.hidden = false; today.focus()">Choose</button></div>
    <p><a id="help" href="/help">Help</a></p></main>
  <div id="calendar" role="dialog" aria-label="Calendar" hidden style="${FLOATING}"><button id="today">Today</button></div>
  <script>calendar.onkeydown = (event) => { if (event.key === "Escape") { calendar.hidden = true; ${onEscape} } };</script>`;

violated(
  "a calendar sends focus to another control",
  "Tab Tab Enter Escape",
  calendarPage("help.focus();"),
  /focus went to link "Help" instead of button "Choose"/,
);

holds(
  "focus goes to the calendar's input rather than its button",
  "Tab Tab Enter Escape",
  calendarPage("date.focus();"),
);

holds(
  "focus comes back late, once the page is exposed again",
  "Tab Enter Escape",
  menuPage({
    onEscape: "hide(); setTimeout(() => { page.inert = false; actions.focus(); }, 200);",
    more: `<script>actions.addEventListener("click", () => (page.inert = true));</script>`,
  }),
);

excepts(
  "an editor's find bar gives focus to the editor, not to the button outside that opened it",
  "Tab Enter Escape",
  `<main><button onclick="bar.hidden = false; query.focus()">Find</button>
   <div style="position: relative"><textarea id="text" aria-label="Script"></textarea>
     <div id="bar" role="dialog" aria-label="Find" hidden style="position: absolute; top: 0; background: #fff"
       onkeydown="if (event.key === 'Escape') { bar.hidden = true; text.focus(); }"><input id="query" aria-label="Text"></div>
   </div></main>`,
  "editorBar",
);

excepts(
  "the same in an editor that takes its text through an EditContext",
  "Tab Enter Escape",
  `<main><button onclick="bar.hidden = false; query.focus()">Find</button>
   <div style="position: relative"><div id="text" role="textbox" aria-label="Script" style="height: 60px"></div>
     <div id="bar" role="dialog" aria-label="Find" hidden style="position: absolute; top: 0; background: #fff"
       onkeydown="if (event.key === 'Escape') { bar.hidden = true; text.focus(); }"><input id="query" aria-label="Text"></div>
   </div></main><script>text.editContext = new EditContext()</script>`,
  "editorBar",
);

const RANGE_PAGE = `<main><div role="group" aria-label="Stay">
    <button id="start" aria-haspopup="dialog" onclick="calendar.hidden = false; day.focus()">Arrival</button>
    <button id="end" aria-haspopup="dialog" onclick="calendar.hidden = false; day.focus()">Departure</button></div></main>
  <div id="calendar" role="dialog" aria-label="Calendar" hidden style="${FLOATING}"
    onkeydown="if (event.key === 'Escape') { calendar.hidden = true; end.focus(); }"
    ><button id="day" aria-pressed="false" onclick="this.ariaPressed = true; start.append(' today')">Today</button></div>`;

excepts(
  "a range's start is chosen, and Escape leaves focus on its end",
  "Tab Enter Enter Escape",
  RANGE_PAGE,
  "nextPart",
);

violated(
  "focus goes to a range's end though no start was chosen",
  "Tab Enter Escape",
  RANGE_PAGE,
  /focus went to button "Departure" instead of button "Arrival"/,
);
