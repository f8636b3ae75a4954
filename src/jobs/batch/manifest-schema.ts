import { ruleList } from "../../app/options/kinds.js";
import { OPTION_KEYS, OPTIONS } from "../../app/options/table.js";
import { NEGATED_KEYS } from "../../core/compat.js";
import { MANIFEST_VERSION, patternList } from "./manifest.js";

/**
 * Builds the JSON Schema that editors use to check and complete a manifest. A test keeps
 * docs/manifest.schema.json equal to it.
 */
export function buildManifestSchema(): object {
  const options = {
    out: {
      type: "string",
      description: "the output, which may hold {name}, {ext}, {dir} or {theme}",
    },
    ...Object.fromEntries(
      OPTION_KEYS.map((key) => [
        key,
        { ...OPTIONS[key].kind.schema, description: OPTIONS[key].help },
      ]),
    ),
    ...Object.fromEntries(
      Object.entries(NEGATED_KEYS).map(([key, option]) => [
        key,
        { type: "boolean", description: OPTIONS[option].negatedHelp },
      ]),
    ),
  };
  const references = Object.fromEntries(
    Object.keys(options).map((key) => [key, { $ref: `#/definitions/${key}` }]),
  );
  const pattern = {
    type: "string",
    description:
      "a file, a name from life list, an apgcode, rle:CELLS, text:WORDS, random or empty",
  };
  const compare = { ...patternList.schema, description: "patterns to put side by side" };
  const rules = { ...ruleList.schema, description: "rules to put side by side" };
  const closedObject = { type: "object", additionalProperties: false };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "tidy-life manifest",
    ...closedObject,
    required: ["animations"],
    properties: {
      $schema: { type: "string" },
      version: { const: MANIFEST_VERSION },
      defaults: { ...closedObject, properties: references },
      animations: {
        type: "array",
        items: {
          ...closedObject,
          oneOf: [{ required: ["pattern"] }, { required: ["compare"] }],
          properties: { pattern, compare, rules, ...references },
        },
      },
    },
    definitions: options,
  };
}
