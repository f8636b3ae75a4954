// A rule file's @COLORS and @NAMES. As in Golly, a line that makes no sense is passed over.
import { toHex } from "@exodus/bytes/hex.js";
import { printable } from "../../core/text.js";
import type { Rule } from "../../rules/rule.js";
import { type Section, splitSections } from "./sections.js";

const LONGEST_NAME = 24;

/** The rule, with the colours and names that another file gives in place of its own. */
export function applyAppearance(text: string, rule: Rule, states: number): Rule {
  const sections = splitSections(text);
  const over = <T>(own: T[] = [], given: T[]) => Object.assign([...own], given);
  return {
    ...rule,
    colours: over(rule.colours, readColours(sections.get("COLORS"), states)),
    stateNames: over(rule.stateNames, readNames(sections.get("NAMES"), states)),
  };
}

export function readColours(section: Section | undefined, states: number): (string | undefined)[] {
  const colours: (string | undefined)[] = [];
  const hexOf = (channels: number[]) => `#${toHex(Uint8Array.from(channels))}`;
  for (const { text } of section?.lines() ?? []) {
    // An older .colors file has a word before the numbers.
    const bare = text.replace(/^(color|gradient)\s*=?\s*/, "");
    const numbers = (/^\d+([\s,]+\d+){3,5}/.exec(bare)?.[0].match(/\d+/g) ?? []).map(Number);
    if (numbers.length === 6) {
      // Two colours, for the first live state and the last.
      for (let state = 1; state < states; state++) {
        const part = (state - 1) / Math.max(1, states - 2);
        const blend = (at: number) => numbers[at]! + (numbers[at + 3]! - numbers[at]!) * part;
        colours[state] = hexOf([0, 1, 2].map((at) => Math.round(blend(at))));
      }
    } else if (numbers[0]! < states) colours[numbers[0]!] = hexOf(numbers.slice(1, 4));
  }
  return colours;
}

export function readNames(section: Section | undefined, states: number): (string | undefined)[] {
  const names: (string | undefined)[] = [];
  for (const { text } of section?.lines() ?? []) {
    const [, state, name] = /^(\d+)\s+(.+)/.exec(text) ?? [];
    if (Number(state) < states) names[Number(state)] = printable(name!.slice(0, LONGEST_NAME));
  }
  return names;
}
