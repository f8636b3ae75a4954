// The line above the picture. It says what to do next, and takes a new note's text.
import { useLayoutEffect, useRef } from "preact/hooks";
import { NOTE_PARTS } from "../../app/options/notes.js";
import { toOptions } from "../../app/options/write-settings.js";
import { chooseTool, crop, keepShot } from "../state/directing.js";
import { freeView, noteToWrite, tool } from "../state/editor.js";
import { setPart, settings } from "../state/edits.js";
import { project } from "../state/history.js";
import { Button } from "../widgets/button.js";
import { Field } from "../widgets/field.js";
import { TOOLS } from "./toolbar.js";

export function Hint() {
  const index = noteToWrite.value;
  return (
    <div class="hint">
      {index === undefined ? <Advice /> : <NoteText key={index} index={index} />}
    </div>
  );
}

function Advice() {
  const { crop: cropped, format } = project.value.settings;
  const { hint } = TOOLS.find(({ name }) => name === tool.value)!;
  if (tool.value !== "move") {
    return (
      <>
        <span class="muted">{hint}</span>
        {tool.value === "crop" && cropped && (
          <Button onClick={() => crop(undefined)}>Keep all</Button>
        )}
        <Button onClick={() => chooseTool("move")}>Cancel</Button>
      </>
    );
  }
  if (!freeView.value) {
    const ofStill = "A PNG is the film's last tick. To choose another, change the ticks";
    return <span class="muted">{format === "png" ? ofStill : hint}</span>;
  }
  return (
    <>
      <span class="muted">This view is not in the film yet</span>
      <Button isPrimary icon="shot" title="K" onClick={keepShot}>
        Keep this view
      </Button>
      <Button title="Escape" onClick={() => (freeView.value = undefined)}>
        Back to the film
      </Button>
    </>
  );
}

/** The panel has this field too, but on a narrow screen that is far from the picture. */
function NoteText({ index }: { index: number }) {
  const element = useRef<HTMLDivElement>(null);
  const input = () => element.current?.querySelector("input");
  // It takes the keyboard before the next key can come, which would else be a shortcut.
  useLayoutEffect(() => {
    input()!.focus();
    input()!.select();
  }, []);
  const note = toOptions(settings.value).notes?.[index];
  return (
    <div
      ref={element}
      class="note-text"
      onKeyDown={({ key }) => key === "Enter" && input()!.blur()}
      onFocusOut={() => (noteToWrite.value = undefined)}
    >
      <Field
        name="new note"
        label="Its text"
        kind={NOTE_PARTS.text}
        value={typeof note === "object" ? note.text : undefined}
        fallback="none"
        // A label cannot be without text, so it keeps the last while the field is empty.
        onValue={(text) => void setPart({ list: "notes", index }, "text", text)}
      />
    </div>
  );
}
