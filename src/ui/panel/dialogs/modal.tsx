import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../../core/trace/message-of.ts";
import { Button } from "../../widgets/button.tsx";
import { closeDialog } from "../state/shown.ts";

interface ModalProps {
  title: string;
  /** The label of the button that submits. */
  action: string;
  /** If it rejects, the dialog stays open with what was entered, and shows the cause. */
  onSubmit(form: FormData): unknown;
  children: ComponentChildren;
}

export function Modal({ title, action, onSubmit, children }: ModalProps): VNode {
  const id = useId();
  const element = useRef<HTMLDialogElement>(null);
  const busy = useRef(false);
  const [failure, setFailure] = useState<string>();

  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing it gives focus back, which removing it would not.
    return () => dialog?.close();
  }, []);

  async function submit(form: HTMLFormElement): Promise<void> {
    if (busy.current) return;
    busy.current = true;
    try {
      await onSubmit(new FormData(form));
      closeDialog();
    } catch (error) {
      setFailure(messageOf(error));
    }
    busy.current = false;
  }

  function onKeyDown(event: KeyboardEvent): void {
    // DevTools takes an Escape that reaches the document: it cancels the key, and opens its drawer.
    if (event.key === "Escape") event.stopPropagation();
  }

  return (
    <dialog
      ref={element}
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-body`}
      // The `close` event comes a frame after the key, when another dialog may have been opened.
      onCancel={closeDialog}
      onKeyDown={onKeyDown}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void submit(event.currentTarget);
        }}
      >
        <h2 id={`${id}-title`}>{title}</h2>
        <div id={`${id}-body`} class="prose">
          {children}
        </div>
        <div class="row dialog-end">
          <p role="alert" class="error">
            {failure}
          </p>
          <Button onClick={closeDialog}>Cancel</Button>
          <button type="submit" class="button primary">
            {action}
          </button>
        </div>
      </form>
    </dialog>
  );
}
