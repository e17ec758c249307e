import type { ComponentProps, VNode } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "./button.tsx";

type FileButtonProps = Omit<ComponentProps<typeof Button>, "onClick"> & { accept: string; onFile(file: File): void };

export function FileButton({ accept, onFile, ...button }: FileButtonProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        accept={accept}
        hidden
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          // The same file can then be chosen again.
          currentTarget.value = "";
          if (file) onFile(file);
        }}
      />
    </>
  );
}
