// The changes that a user can make to the settings. Each is checked as the command would check it,
// and one that is refused changes nothing.
import { batch, computed, effect } from "@preact/signals";
import { readSettings, type Settings } from "../../app/options/settings.js";
import { type OptionKey, OPTIONS } from "../../app/options/table.js";
import { toOptions } from "../../app/options/write-settings.js";
import { LifeError } from "../../core/errors.js";
import { checkSettings, withAuto, withOption } from "../project/project.js";
import { freeView, type Item, playhead, refusal, selection } from "./editor.js";
import { type Failure, toFailure } from "./worker-client.js";
import { change, project, remark } from "./history.js";
import { projectFilm } from "./preview.js";

/** The project's settings, with --auto and --script replaced by what they chose. */
export const settings = computed((): Settings => {
  const own = project.value.settings;
  const chosen = (own.auto ?? own.script) && projectFilm.value?.options;
  return chosen ? checkSettings(readSettings(chosen)) : own;
});

/** A change may take away what is selected, or bring a pattern that lies somewhere else. */
export function followProject(): void {
  effect(() => {
    const item = selection.value;
    if (item && !settings.value[item.list]?.[item.index]) selection.value = undefined;
  });
  computed(() => project.value.pattern).subscribe(() => {
    freeView.value = selection.value = undefined;
    playhead.value = { frame: 0, tick: 1 };
  });
}

/**
 * Changes the option `key`, and perhaps others with it. Under --auto, the choices become the user's
 * own, so that nothing else moves. Only another pattern or another format calls for new choices.
 * `what` is for `change`.
 */
export function edit(
  key: OptionKey,
  apply: (settings: Settings) => Settings,
  what?: string,
): Failure | undefined {
  const own = project.value.settings;
  const { group } = OPTIONS[key];
  // The list of added patterns that the user sees has a script's in it.
  const choosesAgain =
    ["Automatic", "Pattern", "Output"].includes(group) && !(key === "add" && own.script);
  try {
    const next = checkSettings(apply(choosesAgain ? own : settings.value));
    batch(() => {
      refusal.value = undefined;
      change({ ...project.value, settings: next }, what);
    });
    return undefined;
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    return toFailure(error);
  }
}

/** The same, for a change that has no field of its own to show a refusal in. */
export function editOrRefuse(...given: Parameters<typeof edit>): boolean {
  refusal.value = edit(...given);
  return !refusal.value;
}

/** `value` is as it was typed. Undefined takes the option away. */
export function setOption(key: OptionKey, value: unknown, what?: string): Failure | undefined {
  return edit(key, (old) => withOption(old, key, value), what);
}

/** The same, for one part of a shot, a note or an added pattern. */
export function setPart({ list, index }: Item, part: string, value: unknown): Failure | undefined {
  const apply = (old: Settings) => {
    const items = toOptions(old)[list] as object[];
    return withOption(old, list, items.with(index, { ...items[index], [part]: value }));
  };
  return edit(list, apply, `${list} ${index} ${part}`);
}

export function startFromAuto(): void {
  const { shots } = project.value.settings;
  batch(() => {
    if (editOrRefuse("auto", withAuto) && shots) remark("Auto's camera has replaced your shots.");
    freeView.value = selection.value = undefined;
  });
}
