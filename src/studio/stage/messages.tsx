// What the page has to say about the picture: how to go on, why it waits, and what went wrong.
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { formatCommand } from "../project/command.js";
import { chooseTool, crop, keepShot } from "../state/directing.js";
import { outcome } from "../state/download.js";
import { chooser, freeView, refusal, tool } from "../state/editor.js";
import {
  cannotStore,
  canUndo,
  earlierWork,
  project,
  restoreEarlierWork,
  undo,
} from "../state/history.js";
import { failure, giveUp, picture, waiting } from "../state/preview.js";
import { Button, CopyButton, IconButton } from "../widgets/button.js";
import { FailureText } from "../widgets/field.js";
import { capitalise } from "../widgets/items.js";
import { TOOLS } from "./toolbar.js";

/** A shorter wait is not mentioned, so that nothing flickers. */
const BUSY_AFTER_MS = 400;
const HEAVY_AFTER_MS = 6000;
const CLOCK_MS = 200;

/** The line above the picture. */
export function Hint() {
  const { hint } = TOOLS.find(({ name }) => name === tool.value)!;
  const isOffCamera = freeView.value && tool.value === "move";
  return (
    <div class="hint">
      <span class="muted">{isOffCamera ? "This view is not in the film yet" : hint}</span>
      {isOffCamera && (
        <>
          <Button isPrimary icon="shot" title="K" onClick={keepShot}>
            Keep this view
          </Button>
          <Button title="Escape" onClick={() => (freeView.value = undefined)}>
            Back to the film
          </Button>
        </>
      )}
      {tool.value === "crop" && project.value.settings.crop && (
        <Button onClick={() => crop(undefined)}>Keep all</Button>
      )}
      {tool.value !== "move" && <Button onClick={() => chooseTool("move")}>Cancel</Button>}
    </div>
  );
}

export function Messages() {
  const failed = failure.value ?? outcome.value?.failure;
  const warnings = outcome.value?.warnings ?? picture.value?.warnings ?? [];
  return (
    <div class="messages">
      <Waiting />
      {earlierWork.value && <EarlierWork />}
      {refusal.value && !chooser.value && (
        <Message kind="error" onClose={() => (refusal.value = undefined)}>
          <FailureText failure={refusal.value} />
        </Message>
      )}
      {failed?.remedy !== undefined && (
        <Message kind="error">
          <FailureText failure={failed} />
          {canUndo.value && <Button onClick={undo}>Undo</Button>}
        </Message>
      )}
      {failed && failed.remedy === undefined && (
        <TooHeavy reason={`This page could not make the film. ${failed.problem}`} />
      )}
      {cannotStore.value && (
        <Warning text="this browser keeps nothing here, so a reload loses your work" />
      )}
      {!failure.value && warnings.map((warning) => <Warning key={warning} text={warning} />)}
    </div>
  );
}

export function EarlierWork() {
  return (
    <Message kind="note" onClose={() => (earlierWork.value = undefined)}>
      <p>You worked on this page before.</p>
      <Button onClick={restoreEarlierWork}>Go on from there</Button>
    </Message>
  );
}

function Waiting() {
  const now = useSignal(0);
  useEffect(() => {
    const clock = setInterval(() => waiting.value && (now.value = Date.now()), CLOCK_MS);
    return () => clearInterval(clock);
  }, []);
  const { since = Infinity, progress } = waiting.value ?? {};
  const waited = now.value - since;
  if (waited < BUSY_AFTER_MS) return null;
  return (
    <>
      <Message kind="note">
        <p role="status">{capitalise(progress?.stage ?? "working")}…</p>
        <progress value={progress && progress.done / progress.total} />
        {waited >= HEAVY_AFTER_MS && <Button onClick={giveUp}>Stop</Button>}
      </Message>
      {waited >= HEAVY_AFTER_MS && <TooHeavy reason="This film is heavy for a page." />}
    </>
  );
}

function TooHeavy({ reason }: { reason: string }) {
  const command = formatCommand(project.value);
  return (
    <Message kind="warning">
      <p role="alert">
        {reason} Run the command in a terminal, or ask for less. <code>{command}</code>
      </p>
      <CopyButton label="Copy" text={command} />
      {canUndo.value && <Button onClick={undo}>Undo</Button>}
    </Message>
  );
}

function Warning({ text }: { text: string }) {
  const isRead = useSignal(false);
  return isRead.value ? null : (
    <Message kind="warning" onClose={() => (isRead.value = true)}>
      <p role="status">
        <strong>Warning:</strong> {text}
      </p>
    </Message>
  );
}

interface MessageProps {
  kind: "note" | "warning" | "error";
  onClose?: () => void;
  children: ComponentChildren;
}

function Message({ kind, onClose, children }: MessageProps) {
  return (
    <div class={`message ${kind}`}>
      {children}
      {onClose && <IconButton icon="close" label="Dismiss" onClick={onClose} />}
    </div>
  );
}
