import type { ColourOptions } from "../colours/scheme.js";
import type { Bands } from "./bands.js";
import type { LabelRole } from "./label-text.js";
import type { LayoutOptions } from "./layout.js";

export interface FilmOptions {
  layout: Omit<LayoutOptions, "hasLabel">;
  bands: Bands;
  colours: ColourOptions;
  /** A template, or undefined for no label. */
  label: string | undefined;
  /** For titled panels side by side. */
  comparison?: Comparison;
}

export interface Comparison {
  panels: number;
  columns: number | undefined;
  labelRole: LabelRole;
}
