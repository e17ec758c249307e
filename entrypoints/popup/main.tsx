import { render } from "preact";
import { openPopup, Popup } from "../../src/panel/popup/popup.tsx";
import "../../src/panel/popup/popup.css";

void openPopup().then(() => render(<Popup />, document.body));
