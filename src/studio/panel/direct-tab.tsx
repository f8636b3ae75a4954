// Lists the shots, the notes and the added patterns. The selected one has a field for each part.
import { ADDITION_PARTS } from "../../app/options/additions.js";
import type { ValueKind } from "../../app/options/kinds.js";
import { NOTE_PARTS } from "../../app/options/notes.js";
import { SHOT_PARTS } from "../../app/options/shots.js";
import { toOptions } from "../../app/options/write-settings.js";
import { capitalise, withCommas } from "../../core/text.js";
import { LIST_KEYS, type ListKey } from "../project/project.js";
import { lastFrameOf } from "../project/time.js";
import { goTo, remove, retimeNote, turn } from "../state/directing.js";
import { isSelected, type Item, playhead, select } from "../state/editor.js";
import { setPart, settings } from "../state/edits.js";
import { film } from "../state/preview.js";
import { Button, IconButton } from "../widgets/button.js";
import { Field } from "../widgets/field.js";
import { Icon } from "../widgets/icon.js";
import { describeItem, MAX_ITEMS_SHOWN } from "../widgets/items.js";

const LISTS: Record<ListKey, { title: string; ifEmpty: string; parts: object }> = {
  shots: {
    title: "Shots",
    ifEmpty:
      "Pan and zoom to a view, and keep it. Keep another at a later moment, and the camera glides between them.",
    parts: SHOT_PARTS,
  },
  notes: {
    title: "Notes",
    ifEmpty:
      "Use the tools beside the picture to add labels, arrows, outlines, tints and captions.",
    parts: NOTE_PARTS,
  },
  add: {
    title: "Added patterns",
    ifEmpty: "Use the Pattern tool to put another pattern in the scene, and drag it into place.",
    parts: ADDITION_PARTS,
  },
};

/** These say what kind of note it is, so one has a field only for those that it has. */
const NOTE_PLACES = ["at", "to", "box", "part"];
/** These parts do not explain themselves. */
const HELP: Record<string, string> = {
  follow: "in place of At: a cell of the spaceship to go along with",
  widths: "it shows only in views this many cells across",
  move: "it travels so many rows up, columns right / in so many ticks",
  advance: "run it alone for this many generations first",
};
/** What an empty field shows. */
const EXAMPLES: Record<string, string> = {
  ticks: "such as 10-50",
  time: "seconds",
  widths: "such as 20-300",
  move: "a glider's is -1,1/4",
  size: "pixels",
};

export function DirectTab() {
  return (
    <>
      {LIST_KEYS.map((list) => {
        const { title, ifEmpty } = LISTS[list];
        const count = settings.value[list]?.length ?? 0;
        const more = count - MAX_ITEMS_SHOWN;
        return (
          <section>
            <h2>{title}</h2>
            {count === 0 && <small>{ifEmpty}</small>}
            {Array.from({ length: Math.min(count, MAX_ITEMS_SHOWN) }, (_, index) => (
              <ItemRow list={list} index={index} />
            ))}
            {more > 0 && <small>The command has {withCommas(more)} more.</small>}
          </section>
        );
      })}
    </>
  );
}

function ItemRow(item: Item) {
  const { icon, name } = describeItem(item, settings.value);
  const isOpen = isSelected(item);
  const shotFrame = item.list === "shots" ? film.value?.shotFrames[item.index] : undefined;
  const tick = film.value?.ticks[shotFrame ?? -1];
  return (
    <div class={isOpen ? "item is-open" : "item"}>
      <div class="row">
        <button aria-expanded={isOpen} onClick={() => (isOpen ? select(undefined) : goTo(item))}>
          <Icon name={icon} />
          <span class="name">{name}</span>
          {item.list !== "shots" && <span class="muted">{item.index + 1}</span>}
          {tick && <span class="muted">tick {withCommas(tick)}</span>}
        </button>
        <IconButton icon="remove" label={`Remove ${name}`} onClick={() => remove(item)} />
      </div>
      {isOpen && <ItemFields {...item} />}
    </div>
  );
}

function ItemFields(item: Item) {
  const { list, index } = item;
  const values = toOptions(settings.value)[list]![index] as Record<string, unknown>;
  const parts = (Object.entries(LISTS[list].parts) as [string, ValueKind<unknown>][])
    .filter(([part]) => list !== "notes" || part in values || !NOTE_PLACES.includes(part))
    .sort(([a], [b]) => Number(b === "text") - Number(a === "text"));

  return (
    <div class="parts">
      {parts.map(([part, kind]) => (
        <Field
          key={part}
          name={`${list}.${part}`}
          label={capitalise(part)}
          kind={kind}
          value={values[part]}
          fallback={EXAMPLES[part]}
          help={HELP[part]}
          onValue={(value) => setPart(item, part, value)}
        />
      ))}
      {list === "notes" && <NoteTiming index={index} />}
      {list === "add" && (
        <Button icon="turn" onClick={() => turn(index)}>
          Turn clockwise
        </Button>
      )}
    </div>
  );
}

function NoteTiming({ index }: { index: number }) {
  function startHere(): Promise<void> {
    const { frame } = playhead.value;
    return retimeNote(index, ([, last]) => [frame, last < frame ? lastFrameOf(film.value!) : last]);
  }
  function endHere(): Promise<void> {
    const { frame } = playhead.value;
    // It ends just before this frame, so that another note can start on it.
    const last = frame === lastFrameOf(film.value!) ? frame : Math.max(0, frame - 1);
    return retimeNote(index, ([first]) => [first > last ? 0 : first, last]);
  }
  return (
    <div class="row">
      <Button onClick={startHere}>Start at playhead</Button>
      <Button onClick={endHere}>End at playhead</Button>
    </div>
  );
}
