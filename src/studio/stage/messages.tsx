// What the page has to say about the picture: why it waits, and what went wrong.
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { capitalise } from "../../core/text.js";
import { formatCommand } from "../project/command.js";
import { outcome } from "../state/download.js";
import { chooser, refusal } from "../state/editor.js";
import { cannotStore, canUndo, lastRemark, project, undo } from "../state/history.js";
import { failure, giveUp, picture, reopen, waiting } from "../state/preview.js";
import { Button, CopyButton, IconButton } from "../widgets/button.js";
import { FailureText } from "../widgets/field.js";
import { FlagText } from "../widgets/flag-text.js";

/** A shorter wait is not mentioned, so that nothing flickers. */
const BUSY_AFTER_MS = 400;
const HEAVY_AFTER_MS = 6000;
const CLOCK_MS = 200;

export function Messages() {
  const failed = failure.value ?? outcome.value?.failure;
  const warnings = outcome.value?.warnings ?? picture.value?.warnings ?? [];
  return (
    <div class="messages">
      <Waiting />
      <Remark />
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
        <TooHeavy reason={`This page could not make the film. ${failed.problem}`}>
          {failure.value && <Button onClick={reopen}>Try again</Button>}
        </TooHeavy>
      )}
      {cannotStore.value && (
        <Warning text="this browser keeps nothing here, so a reload loses your work" />
      )}
      {!failure.value && warnings.map((warning) => <Warning key={warning} text={warning} />)}
    </div>
  );
}

export function Remark() {
  if (!lastRemark.value) return null;
  const { text, undoLabel } = lastRemark.value;
  return (
    <Message kind="note" onClose={() => (lastRemark.value = undefined)}>
      <p role="status">{text}</p>
      <Button onClick={undo}>{undoLabel}</Button>
    </Message>
  );
}

function Waiting() {
  const now = useSignal(0);
  useEffect(() => {
    const clock = setInterval(() => waiting.value && (now.value = performance.now()), CLOCK_MS);
    return () => clearInterval(clock);
  }, []);
  const { since = Infinity, progress } = waiting.value ?? {};
  const waited = now.value - since;
  if (waited < BUSY_AFTER_MS) return null;
  const bar = <progress value={progress && progress.done / progress.total} />;
  return waited < HEAVY_AFTER_MS ? (
    <Message kind="note">
      <p role="status">{capitalise(progress?.stage ?? "working")}…</p>
      {bar}
    </Message>
  ) : (
    <TooHeavy reason="This film is heavy for a page, which is still at work on it.">
      {bar}
      <Button onClick={giveUp}>Stop</Button>
    </TooHeavy>
  );
}

function TooHeavy({ reason, children }: { reason: string; children: ComponentChildren }) {
  const command = formatCommand(project.value);
  return (
    <Message kind="warning">
      <div>
        <p role="alert">
          {reason} Run the command in a terminal, or ask for less.{" "}
          <code>
            <FlagText text={command} />
          </code>
        </p>
        <div class="row">
          <CopyButton label="Copy" text={command} />
          {canUndo.value && <Button onClick={undo}>Undo</Button>}
          {children}
        </div>
      </div>
    </Message>
  );
}

function Warning({ text }: { text: string }) {
  const isRead = useSignal(false);
  return isRead.value ? null : (
    <Message kind="warning" onClose={() => (isRead.value = true)}>
      <p role="status">
        <strong>Warning:</strong> <FlagText text={text} />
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
