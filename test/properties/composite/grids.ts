const row = (first: number) => `<tr>${[0, 1, 2].map((i) => `<td tabindex="-1">${first + i}</td>`).join("")}</tr>`;

export const DAYS = [1, 4, 7].map(row).join("");

/** A grid of nine days with a roving Tab stop. `steps` says how many cells each key moves it. */
export const gridPage = ({
  rows = DAYS,
  attributes = "",
  steps = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: 3, ArrowUp: -3 } as object,
  atEdge = "",
} = {}) => `
  <table id="grid" role="grid" aria-label="March" ${attributes}>${rows}</table>
  <script>
    const cells = () => [...grid.querySelectorAll("[tabindex]")];
    cells()[0].tabIndex = 0;
    grid.onkeydown = ({ key, target }) => {
      const step = ${JSON.stringify(steps)}[key];
      if (!step || target.matches("input")) return;
      const next = cells()[cells().indexOf(target) + step];
      if (next) { target.tabIndex = -1; next.tabIndex = 0; next.focus(); } else { ${atEdge} }
    };
  </script>`;
