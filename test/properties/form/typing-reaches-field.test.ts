import { claimsAbout } from "../../support/claims.ts";
import { inShadow, repeat } from "../../support/page-parts.ts";

const { violated, holds, excepts, spares } = claimsAbout("typing-reaches-field");

/** "/" goes to the search field and "j" to the next row, unless the event's target passes for a field. */
const mail = (field: string, isField = "false") => `<main>${field}</main>
  <a href="/help">Help</a><input id="find" type="search" aria-label="Search"><ul id="rows"><li>Ann</li><li>Bo</li></ul>
  <script>addEventListener("keydown", (event) => {
    if (${isField} || !"/j".includes(event.key)) return;
    event.preventDefault();
    if (event.key === "/") document.getElementById("find").focus();
    else rows.firstChild.classList.toggle("current");
  })</script>`;
const byTag = "event.target.matches('input, textarea')";
const editor = (more = "") => `<div contenteditable role="textbox" aria-label="Reply" ${more}></div>`;

violated(
  "an editor is not taken for a field",
  "Tab /",
  mail(editor(), byTag),
  /"\/" took focus from text field "Reply"/,
);
violated(
  "a field in a shadow root loses a letter",
  "Tab j",
  mail(inShadow("open", '<input aria-label="Name">'), byTag),
  /"j" cannot be typed in text field "Name"/,
);
violated("the search field cannot hold its own shortcut", "Tab Tab /", mail(""), /cannot be typed in search field/);
holds("the shortcuts rest in a field", "Tab j", mail('<input aria-label="Name">', byTag));
holds(
  "a field for digits refuses a letter that is also a shortcut, and says so",
  "Tab j",
  mail(
    `<input aria-label="Count" onkeydown="if (/^\\D$/.test(event.key)) { event.preventDefault(); why.textContent = 'Digits only' }">
    <p id="why" role="alert"></p>`,
    byTag,
  ),
);
excepts("the field is full", "Tab End j", '<input aria-label="Code" maxlength="2" value="ab">', "restricted");
excepts(
  "an editor opens its slash menu",
  "Tab /",
  `${editor(`onkeydown="if (event.key === '/') { event.preventDefault(); blocks.hidden = false; blocks.firstChild.focus() }"`)}
  <div id="blocks" role="menu" aria-label="Blocks" hidden style="position: absolute"><button role="menuitem">Table</button></div>`,
  "ownPopup",
);
excepts(
  "the boxes of a code advance",
  "Tab 1",
  repeat(4, (n) => `<input aria-label="Digit ${n}" maxlength="1" oninput="this.nextSibling.focus()">`),
  "advances",
);

const player = (isField: string) => `<main><textarea aria-label="Notes"></textarea><h2>Episode</h2>
  <button id="play">Play</button></main><script>addEventListener("keydown", (event) => {
    if (event.key !== " " || event.target.matches("${isField}")) return;
    event.preventDefault();
    play.textContent = play.textContent === "Play" ? "Pause" : "Play";
  })</script>`;

violated(
  "Space starts a player, on a page with no link to try it on",
  "Tab Space",
  player("input, button"),
  /"Space" cannot be typed/,
);
holds("the player leaves Space to the field", "Tab Space", player("textarea, button"));

const offer = (script: string) => `<main><input id="code" aria-label="Code"></main>
  <dialog id="box" aria-label="Newsletter"><button onclick="box.close()">No thanks</button></dialog>
  <script>${script}</script>`;

spares(
  "a timer that was running already opens a modal while a character is typed",
  "Tab x",
  offer(`let isDue = false;
    code.onkeydown = ({ key }) => { isDue = key === "x"; };
    const poll = setInterval(() => { if (isDue) { clearInterval(poll); box.showModal(); } }, 10);`),
  /Newsletter/,
);
violated(
  "the character itself opens a modal a moment later",
  "Tab x",
  offer(`code.onkeydown = ({ key }) => { if (key === "x") { setTimeout(() => box.showModal(), 30); return false; } };`),
  /"x" took focus from text field "Code"/,
);

const dateField = (key: string) => `<main><input aria-label="Date" aria-haspopup="dialog"
  onkeydown="if (event.key === '${key}') { calendar.showModal(); return false; }"></main>
  <dialog id="calendar" aria-label="Choose a date"><button onclick="calendar.close()">Today</button></dialog>`;

excepts("Space opens a date field's calendar", "Tab Space", dateField(" "), "ownPopup");
violated("a letter opens a dialog from a date field", "Tab x", dateField("x"), /"x" took focus from text field "Date"/);

holds(
  "a field refuses a leading space, and any key renames a button",
  "Tab Space",
  `<main><input id="heading" aria-label="Title"><h2>Actions</h2><button id="save">Saved</button></main>
  <script>heading.onkeydown = ({ key }) => {
    save.textContent = "Save draft";
    return key !== " " || heading.value !== "";
  }</script>`,
);
violated("Space starts a player after a letter", "Tab a Space", player("input, button"), /"Space" cannot be typed/);

const handleField = (rename) => `<main><input id="handle" aria-label="Handle"><h2>Actions</h2>
  <button id="save">Saved</button></main><script>let keys = 0; handle.onkeydown = ({ key }) => {
    if (key.length === 1) save.textContent = ${rename};
    return key !== " ";
  }</script>`;

holds("a field refuses every space, and the first key renames a button", "Tab Space", handleField('"Save draft"'));
holds("a field refuses every space, and each key renames a button", "Tab Space", handleField('"Save draft " + ++keys'));
holds("a letter renamed the button just as Space does", "Tab a Space", handleField('"Save draft " + ++keys'));
