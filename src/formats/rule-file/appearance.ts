// Reads a rule file's @COLORS and @NAMES. As in Golly, a line that makes no sense is skipped.
//
//     @COLORS
//     1 255 0 0            a state, and its red, green and blue
//     255 0 0 255 255 0    a gradient from the first live state's colour to the last one's
//     @NAMES
//     1 head               a state and its name
import { toHex } from "@exodus/bytes/hex.js";
import { printable } from "../../core/text.js";
import type { Rule } from "../../rules/rule.js";
import { type Section, splitSections } from "./sections.js";

const MAX_STATE_NAME_LENGTH = 24;

/** Returns the rule with the colours and names from another file's `text` laid over its own. */
export function applyAppearance(text: string, rule: Rule, states: number): Rule {
  const sections = splitSections(text);
  return {
    ...rule,
    colours: overlay(rule.colours, readColours(sections.get("COLORS"), states)),
    stateNames: overlay(rule.stateNames, readStateNames(sections.get("NAMES"), states)),
  };
}

/** `given` is a sparse array, and its holes keep the values of `own`. */
function overlay<T>(own: T[] | undefined, given: T[]): T[] {
  return Object.assign([...(own ?? [])], given);
}

/** Returns a sparse array with a colour such as "#ff0000" for each state that is given one. */
export function readColours(section: Section | undefined, states: number): (string | undefined)[] {
  const colours: (string | undefined)[] = [];
  for (const { text } of section?.lines() ?? []) {
    // An older .colors file has a keyword before the numbers.
    const values = text.replace(/^(color|gradient)\s*=?\s*/, "");
    const numbers = (/^\d+([\s,]+\d+){3,5}/.exec(values)?.[0].match(/\d+/g) ?? []).map(Number);
    const isGradient = numbers.length === 6;
    if (isGradient) {
      for (let state = 1; state < states; state++) {
        const fraction = (state - 1) / Math.max(1, states - 2);
        const blend = (channel: number) =>
          numbers[channel]! + (numbers[channel + 3]! - numbers[channel]!) * fraction;
        colours[state] = formatColour([0, 1, 2].map((channel) => Math.round(blend(channel))));
      }
    } else if (numbers[0]! < states) colours[numbers[0]!] = formatColour(numbers.slice(1, 4));
  }
  return colours;
}

function formatColour(channels: number[]): string {
  return `#${toHex(Uint8Array.from(channels))}`;
}

/** Returns a sparse array with a name for each state that is given one. */
export function readStateNames(
  section: Section | undefined,
  states: number,
): (string | undefined)[] {
  const names: (string | undefined)[] = [];
  for (const { text } of section?.lines() ?? []) {
    const [, state, name] = /^(\d+)\s+(.+)/.exec(text) ?? [];
    if (Number(state) < states)
      names[Number(state)] = printable(name!.slice(0, MAX_STATE_NAME_LENGTH));
  }
  return names;
}
