import type { VNode } from "preact";
import { Icon } from "../../widgets/icon.tsx";

export function Welcome(): VNode {
  return (
    <div class="welcome">
      <div class="welcome-title">
        <img src="/icon/128.png" alt="" width={56} height={56} />
        <div>
          <h2>Find the faults that only show when keys are pressed</h2>
          <p class="quiet">Lost focus, traps, dialogs that ignore Escape, changes that nobody hears.</p>
        </div>
      </div>
      <div class="cards">
        <section>
          <h3>
            <Icon name="play" /> Explore
          </h3>
          <p>Tabwitness works through this page by keyboard, and gives you the keys that lead to each fault.</p>
        </section>
        <section>
          <h3>
            <Icon name="eye" /> Watch
          </h3>
          <p>You use the page by keyboard, and it flags faults where they happen. What you type is not kept.</p>
        </section>
        <section>
          <h3>
            <Icon name="upload" /> Import
          </h3>
          <p>Open a bundle from a teammate or from CI, and replay its faults on your own build.</p>
        </section>
      </div>
    </div>
  );
}
