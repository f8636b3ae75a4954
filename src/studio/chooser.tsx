// Where a pattern is chosen: pasted, from a file, or one of the bundled ones. It is the whole page
// until there is a pattern, and then a dialog.
import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Options } from "../app/options/options.js";
import {
  bringFiles,
  bringName,
  bringText,
  isReading,
  pastedText,
  reader,
} from "./state/bringing.js";
import { chooser, refusal } from "./state/editor.js";
import { project } from "./state/history.js";
import { BUNDLED } from "./state/page-data.js";
import { Remark } from "./stage/messages.js";
import { Button, FileButton, IconButton } from "./widgets/button.js";
import { FailureText } from "./widgets/field.js";
import { Logo } from "./widgets/icon.js";

/** The cells alone, in a green that shows on a light page and on a dark one. */
const THUMBNAIL: Options = {
  format: "png",
  ticks: 1,
  grid: "fit",
  size: "240x160",
  label: false,
  lines: false,
  alive: "#2e9e4b",
  dead: "transparent",
  background: "transparent",
};

/** The URL of each bundled pattern's picture, as they are drawn. */
const thumbnails = BUNDLED.map(() => signal<string | undefined>());
let drawing: Promise<void> | undefined;

export function Chooser() {
  if (project.value.pattern !== undefined) return chooser.value && <ChooserDialog />;
  return (
    <div class="chooser welcome">
      <h1>
        <Logo /> life studio
      </h1>
      <p class="muted">
        Choose a pattern, direct a film of it by eye, and take away the file or the command.
      </p>
      <Remark />
      <Choices verb="Open" />
    </div>
  );
}

function ChooserDialog() {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  const verb = chooser.value === "add" ? "Add" : "Open";
  const close = () => (chooser.value = refusal.value = undefined);
  return (
    <dialog ref={dialog} class="chooser" aria-labelledby="chooser-title" onClose={close}>
      <header>
        <h1 id="chooser-title">{verb} a pattern</h1>
        <IconButton icon="close" label="Close" onClick={() => dialog.current!.close()} />
      </header>
      <Choices verb={verb} />
    </dialog>
  );
}

function Choices({ verb }: { verb: string }) {
  useEffect(() => void (drawing ??= drawThumbnails()), []);
  return (
    <>
      <div class="paste">
        <textarea
          autofocus
          rows={4}
          spellcheck={false}
          aria-label="Pattern text"
          placeholder="Paste RLE, a forum post, a drawing or a table. Or type an apgcode, random or text:WORDS."
          value={pastedText}
          onInput={({ currentTarget }) => (pastedText.value = currentTarget.value)}
        />
        {refusal.value && <FailureText failure={refusal.value} />}
        <div class="row">
          <Button
            isPrimary
            disabled={isReading.value || !pastedText.value.trim()}
            onClick={() => bringText(pastedText.value)}
          >
            {verb} text
          </Button>
          <FileButton multiple onFiles={bringFiles}>
            Choose a file…
          </FileButton>
          <span class="muted" role="status">
            {isReading.value
              ? "Reading…"
              : "or drop one anywhere, with its rule file if it has one"}
          </span>
        </div>
      </div>
      <ul class="bundled" aria-label="Bundled patterns">
        {BUNDLED.map(({ id, name, description }, at) => (
          <li>
            <button onClick={() => bringName(id)}>
              <Thumbnail at={at} />
              <strong>{name}</strong>
              <span class="muted">{description}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

function Thumbnail({ at }: { at: number }) {
  const url = thumbnails[at]!.value;
  return <div class="thumbnail">{url && <img src={url} alt="" />}</div>;
}

async function drawThumbnails(): Promise<void> {
  for (const [at, { id }] of BUNDLED.entries()) {
    const request = { pattern: id, options: THUMBNAIL, files: new Map() };
    const { file } = await reader.call((worker) => worker.render(request));
    thumbnails[at]!.value = URL.createObjectURL(file);
  }
}
