// The fields that a value is typed or chosen in. A value that is refused stays in its field, with
// the reason under it.
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { colour, type ValueKind } from "../../app/options/kinds.js";
import type { Failure } from "../state/worker-client.js";
import { FlagText } from "./flag-text.js";

/** What has been typed is tried after this long a pause, or at once on Enter. */
const TYPING_PAUSE_MS = 500;

export interface FieldProps {
  name: string;
  label: string;
  /** It decides which sort of input there is. */
  kind: ValueKind<unknown>;
  /** As a manifest would have it. */
  value: unknown;
  /** What holds if there is no value. */
  fallback?: string;
  help?: string;
  /** The wording of the choice `false`, for a value that is otherwise not a boolean. */
  offLabel?: string;
  /** Undefined takes the value away. `isPartial` says that more changes may follow at once. */
  onValue: (value: unknown, isPartial?: boolean) => Failure | undefined;
}

interface InputProps extends Omit<FieldProps, "onValue"> {
  id: string;
  isInvalid: boolean;
  /** Says whether the value was taken. */
  submit: (value: unknown, isPartial?: boolean) => boolean;
  clearFailure: () => void;
}

export function Field({ onValue, ...props }: FieldProps) {
  const { kind, value, offLabel } = props;
  const id = useId();
  const failure = useSignal<Failure | undefined>();
  const clearFailure = () => void (failure.value = undefined);
  useEffect(clearFailure, [String(value)]);
  const submit: InputProps["submit"] = (...given) => !(failure.value = onValue(...given));
  const input = { ...props, id, submit, clearFailure, isInvalid: Boolean(failure.value) };

  const choices = listChoices(kind);
  let control = <TextInput {...input} />;
  if (kind.schema.type === "boolean") control = <Switch {...input} />;
  else if (choices) control = <Select {...input} choices={choices} />;
  return (
    <FieldRow id={id} label={props.label} help={props.help} failure={failure.value}>
      {kind.expects.startsWith(colour.expects) && <ColourInput {...input} />}
      {control}
      {offLabel && !choices && (
        <button
          class="button"
          title={offLabel}
          aria-label={offLabel}
          aria-pressed={value === false}
          onClick={() => submit(value === false ? undefined : false)}
        >
          None
        </button>
      )}
    </FieldRow>
  );
}

interface FieldRowProps extends Pick<FieldProps, "label" | "help"> {
  id: string;
  failure?: Failure;
  children: ComponentChildren;
}

export function FieldRow({ id, label, help, failure, children }: FieldRowProps) {
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="inputs">{children}</div>
      {failure ? <FailureText failure={failure} /> : help && <small>{help}</small>}
    </div>
  );
}

export function FailureText({ failure: { problem, remedy = "" } }: { failure: Failure }) {
  return (
    <p class="failure" role="alert">
      <strong>
        <FlagText text={problem} />
      </strong>{" "}
      <FlagText text={remedy} />
    </p>
  );
}

/** Gives undefined if the kind takes more than a list of words. A `false` is not in the list. */
function listChoices({ schema }: ValueKind<unknown>): string[] | undefined {
  const [first = schema, second] = (schema.anyOf ?? []) as (typeof schema)[];
  const isClosed = Array.isArray(first.enum) && (!second || second.const === false);
  return isClosed ? (first.enum as unknown[]).map(String) : undefined;
}

function Switch({ id, name, value, submit }: InputProps) {
  return (
    <input
      id={id}
      name={name}
      type="checkbox"
      role="switch"
      checked={value === true}
      onChange={({ currentTarget }) => submit(currentTarget.checked || undefined)}
    />
  );
}

function Select(props: InputProps & { choices: string[] }) {
  const { id, name, value, fallback = "default", offLabel, choices, submit } = props;
  return (
    <select
      id={id}
      name={name}
      class={value === undefined ? "is-unset" : undefined}
      value={toText(value)}
      onChange={({ currentTarget }) => submit(currentTarget.value || undefined)}
    >
      <option value="">{offLabel ?? fallback}</option>
      {choices.map((choice) => (
        <option>{choice}</option>
      ))}
    </select>
  );
}

function ColourInput({ label, value, fallback, submit }: InputProps) {
  const shown = [value, fallback].map(toText).find((text) => text.startsWith("#"));
  return (
    <input
      type="color"
      aria-label={`Pick the colour: ${label}`}
      value={shown ?? "#808080"}
      onInput={({ currentTarget }) => submit(currentTarget.value, true)}
    />
  );
}

function TextInput(props: InputProps) {
  const { id, name, kind, value, fallback, isInvalid, submit, clearFailure } = props;
  /** The text as typed, which stays until the user leaves: "1e3" is not yet rewritten as 1000. */
  const draft = useSignal<string | undefined>();
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<ReturnType<typeof setTimeout> | undefined>(undefined);
  useEffect(() => {
    if (document.activeElement !== input.current) draft.value = undefined;
  }, [toText(value)]);
  useEffect(() => () => clearTimeout(timer.current), []);

  function submitDraft(): boolean {
    clearTimeout(timer.current);
    const text = draft.value?.trim();
    return text === undefined || submit(text || undefined, true);
  }
  function finish(): void {
    if (submitDraft()) draft.value = undefined;
  }
  function onKeyDown({ key }: KeyboardEvent): void {
    if (key === "Enter") finish();
    if (key !== "Escape") return;
    draft.value = undefined;
    clearFailure();
    input.current!.blur();
  }
  const words = kind.words ?? [];
  return (
    <>
      <input
        ref={input}
        id={id}
        name={name}
        type="text"
        autocomplete="off"
        spellcheck={false}
        list={words.length > 0 ? `${id}-words` : undefined}
        aria-invalid={isInvalid}
        placeholder={value === false ? "none" : fallback}
        value={draft.value ?? toText(value)}
        onInput={({ currentTarget }) => {
          draft.value = currentTarget.value;
          clearTimeout(timer.current);
          timer.current = setTimeout(submitDraft, TYPING_PAUSE_MS);
        }}
        onKeyDown={onKeyDown}
        onBlur={finish}
      />
      {words.length > 0 && (
        <datalist id={`${id}-words`}>
          {words.map((word) => (
            <option value={word} />
          ))}
        </datalist>
      )}
    </>
  );
}

function toText(value: unknown): string {
  if (Array.isArray(value)) return value.join(":");
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}
