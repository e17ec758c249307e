import { claimsAbout } from "../../support/claims.ts";
import { clock, inShadow, keepsQuery } from "../../support/page-parts.ts";

const { violated, forReview, holds, excepts, spares } = claimsAbout("pointer-only-control");

const says = `onclick="out.textContent = 'Done'"`;
const page = (html: string) => `<main><p><button>First</button></p>${html}<p id="out" role="status"></p></main>`;

violated(
  "a div takes clicks",
  "Tab",
  page(`<div ${says}>Next page</div>`),
  /click on <div> "Next page" does something/,
);

violated(
  "a div that takes clicks is filled by a box whose class speaks of deleting",
  "Tab",
  page(`<div ${says}><div class="can-delete">Details</div></div>`),
  /click on <div> "Details" does something/,
);

violated(
  "an icon has only a title",
  "Tab",
  page(`<i title="Refresh" ${says} style="display: block; width: 16px; height: 16px; background: gray"></i>`),
  /click on <i> "Refresh" does something/,
);

violated(
  "a listener on the document serves an element with a pointer cursor in a shadow root",
  "Tab",
  page(`${inShadow("open", `<span style="cursor:pointer">Archive</span>`)}
    <script>document.addEventListener("click", () => (out.textContent = "Archived"));</script>`),
  /"Archive"/,
);

violated(
  "a column header sorts the rows, and no text comes or goes",
  "Tab",
  page(`<table><thead><tr><th onclick="plants.append(...[...plants.rows].reverse())">Plant</th></tr></thead>
    <tbody id="plants"><tr><td>Fern</td></tr><tr><td>Ivy</td></tr><tr><td>Moss</td></tr></tbody></table>`),
  /column header "Plant"/,
);

violated(
  "a submenu opens only on hover",
  "Tab",
  page(`<style>.sub { display: none } .item:hover .sub { display: block }</style>
    <div class="item">Plants <div class="sub"><a href="/ferns">Ferns</a></div></div>`),
  /Link "Ferns" appears only while the pointer is over/,
);

holds("a pointer cursor beside a clock proves nothing", "Tab", page(`<div style="cursor:pointer">New</div>${clock()}`));

excepts(
  "text beside a check box only works the check box",
  "Tab",
  page(`<p><input type="checkbox" id="gift" aria-label="Wrap it"><span onclick="gift.click()">Gift wrap</span></p>`),
  "worksStop",
);

excepts(
  "a combobox's token is removed by the field's own keys too",
  "Tab",
  page(
    `<div><span>Oslo <i onclick="this.parentNode.remove()">×</i></span><input role="combobox" aria-expanded="false" aria-label="Cities"></div>`,
  ),
  "comboboxPart",
);

spares(
  "a label and a card round a link are for the mouse's convenience",
  "Tab ×3",
  page(`<label style="cursor:pointer" ${says}><input type="checkbox"> Gift wrap</label>
    <div style="cursor:pointer" ${says}><p>Likes shade</p><a href="/fern">Fern</a></div>`),
  /Fern, link/,
);

spares(
  "a backdrop closes its dialog",
  "Tab Enter",
  `<button onclick="layer.hidden = false; done.focus()">Edit</button>
  <div id="layer" hidden>
    <div style="position:fixed;inset:0;background:#0008" onclick="layer.hidden = true"></div>
    <div role="dialog" aria-modal="true" aria-label="Address" style="position:fixed;top:10%;background:#fff"><button id="done">Done</button></div>
  </div>`,
  /Address, dialog/,
);

holds(
  "an error that comes because a field lost focus is not the click's doing",
  "Tab Tab",
  page(
    `<p><input aria-label="Email" onblur="error.textContent = 'Required'"><span id="error"></span></p><div style="cursor:pointer">New</div>`,
  ),
);

violated(
  "a header sorts, in a grid whose only Tab stop is the box that scrolls",
  "Tab",
  page(`<div role="grid" aria-label="People"><div role="row"><div role="columnheader" aria-sort="none" ${says}>Name</div></div>
    <div role="rowgroup" tabindex="0"><div role="row"><div role="gridcell">Ann</div></div></div></div>`),
  /click on column header "Name" does something, but it is no Tab stop/,
);

violated(
  "a wrapper that listens for the one thing in it is the same fault",
  "Tab",
  page(`<section ${says}><div style="cursor: pointer">Delivery</div></section>`),
  /click on <div> "Delivery"/,
);

spares(
  "a label takes clicks, inside a header that can take focus",
  "Tab",
  page(`<div role="grid" aria-label="People"><div role="row">
    <div role="columnheader" tabindex="-1"><span ${says}>Name</span></div></div></div>`),
  /First/,
);

violated(
  "a link with the same words does something else",
  "Tab",
  page(`<a href="/help/export">Export</a><div ${says}>Export</div>`),
  /click on <div> "Export"/,
);

const discloses = `onclick="more.hidden = !more.hidden"`;

holds(
  "a button with the same words does the same",
  "Tab",
  page(`<button ${discloses}>Details</button><div ${discloses}>Details</div><p id="more" hidden>Likes shade</p>`),
);

const LIKE = `<button class="tools">Like</button>`;
const comments = (script: string, content = "") =>
  page(`<article>Nice fern ${content}</article><script>
    const comment = document.querySelector("article");
    const mount = () => comment.querySelector(".tools") || comment.insertAdjacentHTML("beforeend", '${LIKE}');
    comment.onmouseleave = () => comment.querySelector(".tools").remove();
    ${script}</script>`);
const AUTHOR = `<a href="/ann">Ann</a>`;
const ON_HOVER = /Button "Like" appears only while the pointer is over/;

violated(
  "a script adds a button on hover",
  "Tab",
  comments(`comment.addEventListener("mouseenter", mount);`),
  ON_HOVER,
);

violated(
  "a script adds a button on hover, just after an older timer has run",
  "Tab",
  comments(`comment.addEventListener("mouseenter", mount); setInterval(() => {}, 1);`),
  ON_HOVER,
);

violated(
  "the document listens for hover, and focus on the item's link shows nothing",
  "Tab",
  comments(`document.addEventListener("mouseover", ({ target }) => comment.contains(target) && mount());`, AUTHOR),
  ON_HOVER,
);

holds(
  "focus in the item adds the button too",
  "Tab",
  comments(`for (const type of ["mouseenter", "focusin"]) comment.addEventListener(type, mount);`, AUTHOR),
);

forReview(
  "another button is beside what hovering adds",
  "Tab",
  comments("comment.onmouseenter = mount;", "<button>More</button>"),
  ON_HOVER,
);

violated(
  "a nested rule hides a button while its row is not hovered",
  "Tab",
  page(`<style>.row { &:not(:hover) > .tools { visibility: hidden } }</style><div class="row">Fern ${LIKE}</div>`),
  ON_HOVER,
);

violated(
  "hovering a sibling shows a panel",
  "Tab",
  page(`<style>span:hover+div { display: block !important }</style>
    <span>Share</span><div style="display: none; position: absolute">${LIKE}</div>`),
  ON_HOVER,
);

holds(
  "a button that is only transparent is a Tab stop",
  "Tab",
  page(
    `<style>article:not(:hover, :focus-within) .tools { opacity: 0 }</style><article onmouseenter=";">Fern ${LIKE}</article>`,
  ),
);

const orders = (onRow: string, cell = "") =>
  page(`<table><tr data-id="7">${cell}<td>Order of ferns</td></tr></table><p id="tip">Pick one</p><script>
    document.addEventListener("click", ({ target }) => { const row = target.closest("tr"); ${onRow} });</script>`);

violated(
  "the document listens for rows that have only a check box",
  "Tab",
  orders(
    `if (row) out.textContent = "Six ferns, sent on Monday";`,
    `<td><input type="checkbox" aria-label="Select"></td>`,
  ),
  /click on row "Order of ferns" does something/,
);

function plants(onRow: string, control: string) {
  const row = (
    name,
  ) => `<li onclick="if (!event.target.closest('button')) { ${onRow} }" style="position: relative; height: 40px">
    <span>Bed of ${name}</span><span style="position: absolute; inset: 0 40%; display: grid">${control}</span></li>`;
  return page(`<ul>${row("Fern")}${row("Moss")}</ul>
    <section id="sheet" hidden><h2>This bed</h2><p>Sown in May, and watered each week.</p></section>`);
}
const OPENS = "sheet.hidden = false";
const DELETE = `<button onclick="this.closest('li').remove()">Delete</button>`;
const STAR = `<button aria-pressed="false" onclick="this.ariaPressed = this.ariaPressed !== 'true'">Star</button>`;
const OTHER_THINGS = /click on list item "Bed of .* The controls in it do other things/;

violated("a row opens on a click, and has a delete button at its centre", "Tab", plants(OPENS, DELETE), OTHER_THINGS);

violated(
  "a row leads on, and has a toggle button",
  "Tab",
  plants("history.pushState({}, '', '/beds/7')", STAR),
  OTHER_THINGS,
);

spares("a row's click sets its toggle button", "Tab", plants("this.querySelector('button').click()", STAR), /First/);

forReview(
  "a row's click sends a write, as its button may",
  "Tab",
  plants("out.textContent = 'Deleting the bed'; fetch('/beds/7', { method: 'DELETE' })", DELETE),
  /list item/,
);

holds("any click puts a tip away", "Tab", orders("tip.hidden = true;"));

forReview("any click changes some text", "Tab", orders(`out.textContent = "Active";`), /click on row/);

const card = (onPicture: string, onButton: string, rest: string) =>
  page(`<article><div onclick="${onPicture}" style="width: 80px; height: 50px; background: gray"></div>
    <button onclick="${onButton}">Fern</button></article>${rest}`);
const UNNAMED = /click on an unnamed <div> does something/;

const VIEWER = `<dialog id="viewer" aria-label="Plant"><p id="about"></p><button>Close</button></dialog>`;
const views = (text: string) => `about.textContent = '${text}'; viewer.showModal()`;

holds("a card's picture opens the dialog that its button opens", "Tab", card(views("Fern"), views("Fern"), VIEWER));

violated(
  "a card's picture opens another view than its button",
  "Tab",
  card(views("Photo"), views("Care"), VIEWER),
  UNNAMED,
);

const FILES = `<input id="photo" type="file" hidden><input id="notes" type="file" hidden>`;

holds(
  "a drop zone opens the file chooser of the button beside it",
  "Tab",
  card("photo.click()", "photo.click()", FILES),
);

violated(
  "a drop zone opens another file chooser than the button",
  "Tab",
  card("photo.click()", "notes.click()", FILES),
  UNNAMED,
);

const PANE = `<p id="pane">Likes shade</p>`;
const TOGGLES = "pane.hidden = !pane.hidden";

holds("a rail toggles the pane that the button beside it toggles", "Tab", card(TOGGLES, TOGGLES, PANE));

holds(
  "a rail and its button each leave another query in place of the last",
  "Tab",
  card(TOGGLES, TOGGLES, PANE + keepsQuery("replaceState")),
);

holds(
  "a click on a row only replaces the query, as any click does",
  "Tab",
  page(`<ul onclick=""><li>Fern</li></ul>${keepsQuery("replaceState")}`),
  /Fern/,
);

forReview(
  "a click on a range only replaces the query and draws",
  "Tab",
  page(`<div onclick="history.replaceState(null, '', '?week'); chart.getContext('2d').fillRect(0, 0, 9, 9)">Last week</div>
    <canvas id="chart"></canvas>`),
  /"Last week"/,
);

violated(
  "only the pointer hides the pane that the button shows",
  "Tab",
  card(TOGGLES, "pane.hidden = false", PANE),
  UNNAMED,
);

violated(
  "only the pointer turns back the page that the button turns on",
  "Tab",
  card("out.textContent = 'Page ' + --at", "out.textContent = 'Page ' + ++at", "<script>let at = 5</script>"),
  UNNAMED,
);

const editableTitle = (onPress = "") =>
  page(`<div id="view"><span onclick="edit()">Autumn plan</span><button id="pen" onclick="${onPress} edit()">Edit</button></div>
    <input id="field" aria-label="Title" hidden
      onkeydown="if (event.key === 'Escape') { hidden = true; view.hidden = false; pen.focus(); }">
    <script>function edit() { view.hidden = true; field.hidden = false; field.focus(); }</script>`);

holds("a click on a title opens the field that its Edit button opens", "Tab", editableTitle());
holds(
  "a click on a title opens the field that its Edit button opens, which also starts a ripple in the button",
  "Tab",
  editableTitle("this.append(document.createElement('span'));"),
);

const choices = (onButton: (plant: string) => string) =>
  page(
    `<table>${["Fern", "Moss"]
      .map(
        (plant) => `<tr><td><button onclick="${onButton(plant)}">${plant}</button></td>
        <td onclick="out.textContent = 'Showing ${plant}'">Bed of ${plant}</td></tr>`,
      )
      .join("")}</table>`,
  );

holds(
  "a cell chooses the row that its button chooses",
  "Tab",
  choices((plant) => `out.textContent = 'Showing ${plant}'`),
  /Bed of Fern/,
);

violated(
  "a cell chooses its row, and the row's button does nothing",
  "Tab",
  choices(() => ""),
  /click on cell "Bed of/,
);

holds(
  "a rail toggles the pane of a button that changes its name",
  "Tab",
  page(`<div><div onclick="flip()" style="width: 8px; height: 50px; background: gray"></div>
    <button id="switcher" onclick="flip()">Hide details</button></div>${PANE}
    <script>function flip() { ${TOGGLES}; switcher.textContent = pane.hidden ? "Show details" : "Hide details"; }</script>`),
);

const besideTooltip = (attributes: string) =>
  page(`<button onfocus="bubble.hidden = false" onblur="bubble.hidden = true">Help</button>
    <div id="bubble" hidden style="position: absolute; top: 10px; left: 300px; background: black; color: white">Pick a plant
      <span role="tooltip" style="position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0, 0, 0, 0)">Pick a plant</span></div>
    <div style="cursor: pointer" ${attributes}>Ferns</div>`);

spares(
  "a click only opens a tooltip whose role is on an unseen copy",
  "Tab",
  besideTooltip(`onclick="bubble.hidden = false"`),
  /click.*Pick a plant/,
);
violated(
  "a click opens a tooltip whose role is on an unseen copy, and works too",
  "Tab",
  besideTooltip(`onclick="bubble.hidden = false; out.textContent = 'Done'"`),
  /A click on <div> "Ferns" does something/,
);

const cardWith = (onPicture: string, onButtons: string[], rest: string) =>
  page(`<article><div onclick="${onPicture}" style="width: 80px; height: 50px; background: gray"></div>
    ${onButtons.map((onButton, i) => `<button onclick="${onButton}">${["Pin", "Care", "Open"][i]}</button>`).join("")}
    </article>${rest}`);
const PINS = "out.textContent = 'Pinned'";

holds(
  "a card's picture opens the dialog of its third button, and the second opens another",
  "Tab",
  cardWith(views("Fern"), [PINS, views("Care"), views("Fern")], VIEWER),
);

holds("a rail toggles the pane that the second button toggles", "Tab", cardWith(TOGGLES, [PINS, TOGGLES], PANE));

violated(
  "none of a card's buttons opens the view that its picture opens",
  "Tab",
  cardWith(views("Photo"), [PINS, views("Care"), views("Fern")], VIEWER),
  UNNAMED,
);

holds(
  "a cell chooses the row that its second button chooses",
  "Tab",
  choices((plant) => `out.textContent = 'Showing ${plant}'`).replaceAll("<tr>", "<tr><td><button>Pin</button></td>"),
  /Bed of Fern/,
);

violated(
  "an icon that takes clicks is transparent until its row is hovered",
  "Tab",
  page(`<style>p:not(:hover) > span { opacity: 0 }</style><p>Fern <span ${says}>Rename</span></p>`),
  /click on <span> "Rename".*At rest it is transparent/,
);

const stars = (script: string, rest = "") =>
  page(`<style>#stars span { cursor: pointer } .on { color: orange }</style>
    <div id="stars">${"<span>★</span>".repeat(3)}</div>${rest}<script>
    const indexOf = ({ target }) => [...stars.children].indexOf(target);
    const light = (last) => [...stars.children].forEach((star, i) => star.classList.toggle("on", i <= last));
    ${script}</script>`);

violated(
  "a click on a star changes only its colour",
  "Tab",
  stars("stars.onclick = (event) => light(indexOf(event));"),
  /"★" changes how the page looks/,
);

violated(
  "a click keeps the stars that hovering has lit",
  "Tab",
  stars(`let rating = -1;
    stars.onmouseover = (event) => light(indexOf(event));
    stars.onmouseleave = () => light(rating);
    stars.onclick = (event) => (rating = indexOf(event));`),
  /"★"/,
);

violated(
  "a click draws the stars again in another colour",
  "Tab",
  stars(`stars.onclick = (event) =>
    (stars.innerHTML = [0, 1, 2].map((i) => \`<span class="\${i <= indexOf(event) ? "on" : ""}">★</span>\`).join(""));`),
  /"★"/,
);

holds(
  "a highlight follows the pointer, and a click does nothing",
  "Tab",
  stars("stars.onmouseover = (event) => light(indexOf(event));"),
  /<span>/,
);

const slidingMarks = stars(
  `const show = (i) => { light(i); strip.style.translate = i + 1 + "em"; };
  stars.onclick = (event) => show(indexOf(event));`,
  `<p id="strip">Ferns</p><button onclick="show(1)">Next</button>`,
);

holds("the marks slide a strip that a button slides too", "Tab", slidingMarks, /<span>/);
holds(
  "the marks slide a strip that a button slides too, in a main part that takes focus from a click",
  "Tab",
  slidingMarks.replace("<main>", '<main tabindex="-1">'),
  /<span>/,
);

excepts(
  "the stars set a slider",
  "Tab",
  stars(
    "stars.onclick = (event) => light((rating.value = indexOf(event) + 1) - 1);",
    `<input id="rating" type="range" aria-label="Rating" max="3" value="0">`,
  ),
  "worksStop",
);

forReview("a lone heart changes its colour", "Tab", page(`<span onclick="style.color = 'red'">♥</span>`), /"♥"/);

const sends = (body: string) =>
  `out.textContent = 'Saving'; fetch('/api', { method: 'POST', body: ${body} }).then(() => (out.textContent = 'Saved'))`;

holds("a picture sends the write that its button sends", "Tab", card(sends("'read'"), sends("'read'"), ""));

holds("both send a write with no body", "Tab", card(sends("undefined"), sends("undefined"), ""));

violated(
  "a picture sends another body to its button's address",
  "Tab",
  card(sends("'read'"), sends("'pin'"), ""),
  UNNAMED,
);

violated(
  "a picture and its button send bodies that cannot be compared",
  "Tab",
  card(sends("new Blob(['read'])"), sends("new Blob(['pin'])"), ""),
  UNNAMED,
);

const viewsAndTells = (source: string) =>
  `${views("Fern")}; fetch('/seen', { method: 'POST', body: '${source}' }).then(() => {})`;

holds(
  "a picture and its button open one dialog, and each tells the server so",
  "Tab",
  card(viewsAndTells("picture"), viewsAndTells("button"), VIEWER),
);

const panel = (content: string) => `<div id="side" role="dialog" aria-label="Settings" hidden
  style="position: fixed; inset: 0 0 0 auto; width: 300px; background: #fff; border: 1px solid">${content}</div>`;

violated(
  "a div in a drawer takes clicks",
  "Tab Tab Enter",
  page(`<button aria-haspopup="dialog" onclick="side.hidden = false; done.focus()">Settings</button>
    ${panel(`<button id="done">Done</button><h2>Bills</h2><div ${says}>Show invoice</div>`)}`),
  /click on <div> "Show invoice" does something/,
);

spares(
  "the panel of a field offers what can be typed",
  "Tab Tab",
  page(`<input aria-label="Day" onfocus="side.hidden = false">${panel(`<div ${says}>Tomorrow</div>`)}`),
  /Settings/,
);

const RATE = "stars.onclick = (event) => light(indexOf(event));";
const STEPPER = `<div><button type="button" onclick="light(0)">Fewer</button><button type="button" onclick="light(2)">More</button></div>`;
const inForm = (html: string) => html.replace(`<div id="stars">`, "<form>$&").replace("<script>", "</form>$&");

forReview("buttons beside the stars may set them too", "Tab", inForm(stars(RATE, STEPPER)), /"★"/);
forReview(
  "the stars are hidden from screen readers, and buttons follow them",
  "Tab",
  stars(RATE, STEPPER).replace(`id="stars"`, `$& aria-hidden="true"`),
  /"★"/,
);
violated(
  "the stars' form has only a text area and a submit button",
  "Tab",
  inForm(stars(RATE, `<textarea aria-label="Comment"></textarea><button>Post</button>`)),
  /"★"/,
);
forReview(
  "a click only tints a table's row",
  "Tab",
  page(`<style>tr { cursor: pointer } .on { background: yellow }</style><table><caption>Prices</caption>
    ${["Fern", "Moss"].map((plant) => `<tr onclick="this.classList.toggle('on')"><th>${plant}<td>£3</tr>`).join("")}</table>`),
  /Fern/,
);

violated(
  "a click on a row does not pass for the click on a header that fills it",
  "Tab",
  page(`<table id="beds"><tr role="row"><th style="cursor: pointer; width: 300px">Plant</th><th>#</th></tr></table>
    <script>beds.addEventListener("click", ({ target }) => target.textContent === "Plant" && (location.hash += "s"))</script>`),
  /click on column header "Plant"/,
);

holds(
  "a field notes its text in the address as any click takes its focus",
  'Tab "fern"',
  `<main><input aria-label="Search" onblur="history.pushState(null, '', '?q=' + this.value)"><div style="cursor: pointer">Results</div></main>`,
);
