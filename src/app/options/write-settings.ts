// Converts settings back to what a user would write, so that --auto and --script can report what
// they chose, and the studio can show its command.
import { shellQuoted, shellQuotedIfNeeded } from "../../core/text.js";
import type { Options } from "./options.js";
import { flagName, type Settings } from "./settings.js";
import { OPTION_KEYS, type OptionRow, OPTIONS } from "./table.js";

/** What --auto or --script adds to a job's summary. */
export interface Report {
  /** One line that says what was found, and which flags were chosen. */
  choice: string;
  /** All the options, given and chosen, as a manifest would have them. */
  options: Options;
}

/** `finding` says what the choice was made from, and `all` has the user's settings too. */
export function buildReport(finding: string, chosen: Settings, all: Settings): Report {
  return {
    choice: `${finding}; chose ${toFlags(chosen).join(" ") || "nothing more"}`,
    options: toOptions({ ...all, check: undefined }),
  };
}

/** Gives the options as a manifest would have them, in the order of the help. */
export function toOptions(settings: Settings): Options {
  const entries = OPTION_KEYS.flatMap((key) => {
    const { kind }: OptionRow = OPTIONS[key];
    const value = settings[key];
    return value === undefined ? [] : [[key, kind.write?.(value) ?? value] as const];
  });
  return Object.fromEntries(entries);
}

/** Gives the flags as they would be typed in a shell. Those that are repeated come last. */
export function toFlags(settings: Settings): string[] {
  const { add = [], shots = [], notes = [], ...rest } = toOptions(settings);
  return [
    ...Object.entries(rest).flatMap(([key, value]) => {
      if (typeof value === "boolean") return value ? flagName(key) : `--no-${key}`;
      return [value].flat().map((each) => `${flagName(key)} ${shellQuotedIfNeeded(String(each))}`);
    }),
    ...Object.entries({ add, shots, notes }).flatMap(([key, list]) =>
      list.map((parts) => `${flagName(key)} ${quoteParts(formatParts(parts))}`),
    ),
  ];
}

/** Writes a shot, a note or an added pattern as the text that its flag takes. */
export function formatParts(parts: object | string): string {
  return Object.entries(parts)
    .map((part) => part.join("="))
    .join(" ");
}

/** Double quotes read best, but a shell would still act on some characters inside them. */
function quoteParts(text: string): string {
  return /["$`\\!]/.test(text) ? shellQuoted(text) : `"${text}"`;
}
