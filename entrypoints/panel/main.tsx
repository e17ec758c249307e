import { render } from "preact";
import { App } from "../../src/ui/panel/app/app.tsx";
import { openPanel } from "../../src/ui/panel/app/open-panel.ts";
import "../../src/ui/panel/app/styles.css";

void openPanel().then(() => render(<App />, document.body));
