import { render } from "preact";
import { App } from "../../src/panel/app/app.tsx";
import { openPanel } from "../../src/panel/app/open-panel.ts";
import "../../src/panel/app/styles.css";

void openPanel().then(() => render(<App />, document.body));
