import type { ComponentChildren, VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { messageOf } from "../../core/trace/message-of.ts";

interface ChoiceProps {
  children: ComponentChildren;
  hint?: string;
  /** Without `onChange` it is only the first state, and the form is read when it is sent. */
  checked: boolean;
  onChange?(checked: boolean): void;
  name?: string;
  /** With a value, it is a radio button. */
  value?: string;
}

export function Choice({ children, hint, checked, onChange, name, value }: ChoiceProps): VNode {
  const id = useId();
  return (
    <div class="choice">
      <label class="check">
        <input
          {...(value === undefined ? { type: "checkbox" } : { type: "radio", value })}
          {...(onChange ? { checked } : { defaultChecked: checked })}
          name={name}
          aria-describedby={hint && id}
          onChange={(event) => onChange?.(event.currentTarget.checked)}
        />
        <span>{children}</span>
      </label>
      {hint && (
        <p id={id} class="quiet">
          {hint}
        </p>
      )}
    </div>
  );
}

interface TextFieldProps {
  label: string;
  hint?: string;
  value: string;
  kind?: "number" | "line" | "lines";
  /** Called when the user is done with it. If it throws, the text stays in the field, with the cause beside it. */
  onCommit(text: string): void;
}

export function TextField({ label, hint, value, kind = "line", onCommit }: TextFieldProps): VNode {
  const id = useId();
  const [draft, setDraft] = useState<{ text: string; over: string }>();
  const [failure, setFailure] = useState<string>();
  const edited = draft?.over === value;
  const refused = edited ? failure : undefined;

  function commit(text: string): void {
    try {
      onCommit(text.trim());
      setFailure(undefined);
    } catch (error) {
      setFailure(`Not saved: ${messageOf(error)}`);
    }
  }

  const shared = {
    id,
    class: kind,
    value: edited ? draft.text : value,
    spellcheck: false,
    "aria-invalid": refused ? true : undefined,
    "aria-describedby": `${id}-failure ${id}-hint`,
    onInput: (event: { currentTarget: { value: string } }) =>
      setDraft({ text: event.currentTarget.value, over: value }),
    onChange: (event: { currentTarget: { value: string } }) => commit(event.currentTarget.value),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {kind === "lines" ? <textarea {...shared} /> : <input type="text" {...shared} />}
      <p id={`${id}-failure`} role="alert" class="error">
        {refused}
      </p>
      <p id={`${id}-hint`} class="quiet">
        {hint}
      </p>
    </div>
  );
}
