export const FRUITS = `<li>Apple</li><li>Banana</li><li>Cherry</li><li>Damson</li>`;

/** A correct combobox. `item` is the highlighted option, and each part can be swapped for another. */
export const comboboxPage = ({
  field = `<input id="field" role="combobox" aria-label="Fruit" aria-controls="list">`,
  options = FRUITS,
  listStyle = "",
  onOpen = "",
  move = "index = Math.min(Math.max(index + step, 0), items().length - 1);",
  expose = `field.setAttribute("aria-activedescendant", item.id);`,
  commit = "field.value = item.textContent; hide();",
  more = "",
} = {}) => `
  <style>.on { background: lightblue } .chosen { background: silver }</style>
  <main><div>${field}</div></main><p id="speaker" aria-live="polite"></p>
  <ul id="list" role="listbox" aria-label="Fruits" hidden
    style="position: absolute; top: 24px; width: 160px; padding: 0; background: white; ${listStyle}">${options}</ul>
  <script>
    let index = -1;
    const items = () => [...list.children];
    items().forEach((item, i) => Object.assign(item, { id: "option" + i, role: "option" }));
    function hide() { list.hidden = true; field.ariaExpanded = "false"; field.removeAttribute("aria-activedescendant"); }
    hide();
    onkeydown = ({ key }) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[key];
      if (step && list.hidden) { list.hidden = false; field.ariaExpanded = "true"; ${onOpen}; return; }
      if (step) { ${move} }
      const item = items()[index];
      if (item && step) { for (const each of items()) each.classList.toggle("on", each === item); ${expose} }
      if (item && key === "Enter") { ${commit} }
    };
  </script>${more}`;

export const SELECT_ONLY = `<div id="field" role="combobox" tabindex="0" aria-label="Fruit" aria-controls="list">Choose</div>`;

/** Opens the list, and goes to its first option. */
export const INTO_LIST = "Tab ArrowDown ArrowDown";
