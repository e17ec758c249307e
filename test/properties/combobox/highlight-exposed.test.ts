import { claimsAbout } from "../../support/claims.ts";

const { violated, holds } = claimsAbout("highlight-exposed");

const FIELD = `<label>To <input id="control" oninput="people.hidden = false"></label>`;

const page = (control: string, { onArrow = "highlight();", style = "" } = {}) => `
  <style>.on { background: navy; color: white }</style>${control}
  <div id="people" hidden style="${style}"><div>Ada</div><div>Alan</div><div>Tess</div></div>
  <button>Send</button><p id="news" role="status"></p>
  <script>
    let at = -1;
    const rows = [...people.children];
    function highlight() { at++; rows.forEach((row, i) => row.classList.toggle("on", i === at)); }
    control.onkeydown = (event) => { if (event.key === "ArrowDown") { event.preventDefault(); ${onArrow} } };
  </script>`;

violated("a field's suggestions lie in the flow", 'Tab "a"', page(FIELD), /text field "To" moved a highlight/);
violated(
  "a drop-down with no role opens on focus",
  "Tab",
  page(`<div id="control" tabindex="0" onfocus="people.hidden = false">Owner</div>`, {
    style: "position: absolute; background: white",
  }),
  /by style alone/,
);
holds("the rows are hints, which the arrows leave alone", 'Tab "a"', page(FIELD, { onArrow: "" }));
holds(
  "the highlighted row is announced",
  'Tab "a"',
  page(FIELD, { onArrow: "highlight(); news.textContent = rows[at].textContent;" }),
);
holds(
  "the highlighted row is written in the field",
  'Tab "a"',
  page(FIELD, { onArrow: "highlight(); control.value = rows[at].textContent;" }),
);
