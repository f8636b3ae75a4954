// A control for each option, made from the table of options. So a new option gets one by itself.
import { useSignal } from "@preact/signals";
import { flagName } from "../../app/options/settings.js";
import {
  OPTION_KEYS,
  type OptionGroup,
  type OptionKey,
  type OptionRow,
  OPTIONS,
} from "../../app/options/table.js";
import { toOptions } from "../../app/options/write-settings.js";
import { baseNameOf } from "../../app/source.js";
import { capitalise } from "../../core/text.js";
import { DEFAULT_THEME, THEME_NAMES, THEMES } from "../../render/colours/themes.js";
import { LIST_KEYS } from "../project/project.js";
import { durationOf } from "../project/time.js";
import { bringFiles } from "../state/bringing.js";
import { setOption, settings, startFromAuto } from "../state/edits.js";
import { project } from "../state/history.js";
import { film } from "../state/preview.js";
import { Button, FileButton, IconButton } from "../widgets/button.js";
import { Field, FieldRow } from "../widgets/field.js";
import { Icon, Logo } from "../widgets/icon.js";

/** What most people want. They come first, after the themes. */
const FIRST_KEYS: OptionKey[] = [
  "ticks",
  "duration",
  "size",
  "seamless",
  "smooth",
  "glow",
  "names",
];
/** These have controls of other kinds, or no bearing on a film of one pattern. */
const KEYS_ELSEWHERE: OptionKey[] = [...LIST_KEYS, "theme", "format", "columns", "check"];

const OTHER_KEYS = OPTION_KEYS.filter((key) => ![...FIRST_KEYS, ...KEYS_ELSEWHERE].includes(key));
/** "Automatic" comes last, since the button at the top does what most people want of it. */
const GROUPS = [...new Set(OTHER_KEYS.map((key) => OPTIONS[key].group))].sort(
  (a, b) => Number(a === "Automatic") - Number(b === "Automatic"),
);

export function StyleTab() {
  const { auto } = project.value.settings;
  const finding = auto && film.value?.choice?.split("; chose ").at(-2)?.split("; ").at(-1);
  return (
    <>
      <section>
        <Button icon="auto" title="--auto" disabled={auto} onClick={startFromAuto}>
          Auto: choose ticks, view and pace
        </Button>
        {finding && <small>What it found: {finding}.</small>}
        <Themes />
        {FIRST_KEYS.map((key) => (
          <Control option={key} />
        ))}
      </section>
      {GROUPS.map((group) => (
        <Group group={group} />
      ))}
    </>
  );
}

function Themes() {
  const { theme: chosen = DEFAULT_THEME } = settings.value;
  return (
    <fieldset class="themes">
      <legend>
        Theme <span class="muted">{chosen}</span>
      </legend>
      {THEME_NAMES.map((name) => {
        const { about, alive, dead } = THEMES[name];
        return (
          <label title={`${name}: ${about}`} style={{ color: alive, background: dead }}>
            <input
              type="radio"
              name="theme"
              value={name}
              aria-label={name}
              checked={name === chosen}
              onChange={() => setOption("theme", name === DEFAULT_THEME ? undefined : name)}
            />
            <Logo />
          </label>
        );
      })}
    </fieldset>
  );
}

/** Its controls are made only once it is open, since the colours' lists of names are long. */
function Group({ group }: { group: OptionGroup }) {
  const isOpen = useSignal(false);
  const keys = OTHER_KEYS.filter((key) => OPTIONS[key].group === group);
  const inUse = keys.filter((key) => valueOf(key) !== undefined).map(labelOf);
  return (
    <details onToggle={({ currentTarget }) => (isOpen.value = currentTarget.open)}>
      <summary>
        {group}
        <span class="muted">{inUse.join(", ").toLowerCase()}</span>
        <Icon name="down" />
      </summary>
      {isOpen.value &&
        keys.map((key) => (key === "font" ? <FontControl /> : <Control option={key} />))}
    </details>
  );
}

function Control({ option }: { option: OptionKey }) {
  const { kind, help, negatedHelp }: OptionRow = OPTIONS[option];
  const [, about, fallback] = /^(.*?)(?: \(default: (.*)\))?$/.exec(help)!;
  return (
    <Field
      name={option}
      label={labelOf(option)}
      kind={kind}
      value={valueOf(option)}
      fallback={findValueInUse(option) ?? fallback}
      help={about}
      offLabel={negatedHelp}
      onValue={(value, isPartial) => setOption(option, value, isPartial ? option : undefined)}
    />
  );
}

/** Gives what the film has in place of an option that is left out, where that is known. */
function findValueInUse(option: OptionKey): string | undefined {
  const { alive, dead, lines, background, ink } = THEMES[settings.value.theme ?? DEFAULT_THEME];
  const shown = film.value;
  const values: Partial<Record<OptionKey, string | number>> = {
    ...shown?.covers,
    size: shown && `${shown.width}x${shown.height}`,
    duration: shown && `${durationOf(shown)} seconds`,
    alive,
    dead,
    lines,
    background,
    ink,
  };
  return values[option]?.toString();
}

function FontControl() {
  const { font } = settings.value;
  return (
    <FieldRow id="font" label="Font" help={OPTIONS.font.help}>
      <FileButton id="font" name="font" accept=".ttf,.otf,.ttc" onFiles={bringFiles}>
        {typeof font === "string" ? baseNameOf(font) : "Choose…"}
      </FileButton>
      {font && (
        <IconButton icon="close" label="Use Inter" onClick={() => setOption("font", undefined)} />
      )}
    </FieldRow>
  );
}

/** --auto and --script are not among the settings that they choose. */
function valueOf(key: OptionKey): unknown {
  const from = OPTIONS[key].group === "Automatic" ? project.value.settings : settings.value;
  return toOptions({ [key]: from[key] })[key];
}

function labelOf(key: OptionKey): string {
  return capitalise(flagName(key).slice(2).replaceAll("-", " "));
}
