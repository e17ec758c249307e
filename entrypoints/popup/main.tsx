import { render } from "preact";
import { openPopup, Popup } from "../../src/ui/popup/popup.tsx";
import "../../src/ui/popup/popup.css";

void openPopup().then(() => render(<Popup />, document.body));
