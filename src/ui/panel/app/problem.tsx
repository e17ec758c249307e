import type { VNode } from "preact";
import { Banner } from "../../widgets/banner.tsx";
import { Button } from "../../widgets/button.tsx";
import { problem } from "../state/messages.ts";

function dismiss(): void {
  document.querySelector("button")?.focus();
  problem.value = undefined;
}

export function Problem(): VNode {
  const action = (
    <Button look="icon" icon="close" onClick={dismiss}>
      Dismiss
    </Button>
  );
  return (
    <div role="alert" class="problem">
      {problem.value && (
        <Banner tone="bad" action={action}>
          {problem.value}
        </Banner>
      )}
    </div>
  );
}
