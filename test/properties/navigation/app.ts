import { prose } from "../../support/page-parts.ts";

/** A single-page app with a list and a detail view. `afterRender` runs with `view` and `link` in scope. */
export const app = (afterRender = "") => `
  <nav id="bar" aria-label="Site"><a href="#/detail">Fern</a> <a href="/ivy">Ivy</a> <a href="/moss">Moss</a></nav>
  <main id="outlet"></main><p id="live" role="status"></p>
  <script>
    const views = {
      list: '<h1 tabindex="-1">Plants</h1>${prose}<a href="/new">New</a> <a href="#/detail/more" id="more">More on ferns</a>',
      detail: '<h1 tabindex="-1">Fern</h1><p>Water it once a week, and keep it away from the radiator.</p>',
    };
    outlet.innerHTML = views.list;
    onhashchange = () => {
      const [view, link] = [location.hash ? "detail" : "list", bar.firstChild];
      outlet.innerHTML = views[view];
      ${afterRender}
    };
  </script>`;
