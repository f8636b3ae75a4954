// Reads the commands of a LifeViewer script into the data of model.ts.
//
//     [[ ZOOM 4 GPS 20 COLOR LABEL Red LABEL 3 0 4 "a glider" PAUSE 2 T 100 ZOOM 1 "Off it goes" ]]
//        '----.-----' '----------------.------------------' '--.--' '-----------.------------'
//        the start    a label, and a modifier for it          a waypoint      another
import type { Point } from "../../core/geometry.js";
import type { Range } from "../../plan/model/note.js";
import {
  type AnnotationStyle,
  FULL_RATE,
  type Paste,
  type Script,
  TRANSFORMS,
  type Waypoint,
} from "./model.js";
import { Tokens } from "./tokens.js";

/** These are about the web page and its controls, so a film loses nothing without them. */
const PAGE_COMMAND =
  /^(AUTO(START|HIDE|IDENTIFY)|THUMB|POPUP|POI|SHOW|NO(GUI|COPY|SOURCE|THROTTLE|PERFWARNING|REPORT)|SUPPRESS|STRICT|TITLE|VIEWONLY|HARDRESET|MAXGRIDSIZE|(IGNORE)?EXCLUSIVE|EXTENDEDTIMING|PLAYTIME|QUALITY)/;
/** The words that may follow a command which we do not know, and belong to it. */
const ARGUMENT_WORDS = ["ON", "OFF", "ALL", "FIXED", "LEFT", "CENTER", "RIGHT", "INITIAL"];
const COLOURED_PARTS = ["BACKGROUND", "DEAD", "ALIVE", "GRID", "TEXT", "MESSAGE", "0", "1"];
const RLE_CELLS = /^[\dbo.$A-Xp-y]+!?$/;

export function parseScript(blocks: string[]): Script {
  return new ScriptParser(new Tokens(blocks)).parse();
}

class ScriptParser {
  private readonly script: Script;
  /** Where the camera's commands go. After POI that is a point of interest, which is dropped. */
  private waypoint: Waypoint;
  private readonly styles: Record<string, AnnotationStyle> = { LABEL: {}, ARROW: {} };
  private readonly namedCells = new Map<string, Paste>();
  private arePastesLate = false;
  /** The waypoint that last had AUTOFIT. A view that is given in a later one ends the fitting. */
  private fitted: Waypoint | undefined;

  constructor(private readonly tokens: Tokens) {
    const view = { x: 0, y: 0, fits: false };
    const pace = { stepsPerSecond: FULL_RATE, generationsPerStep: 1 };
    this.waypoint = { generation: 0, pause: 0, ...view, ...pace };
    this.script = {
      waypoints: [this.waypoint],
      annotations: [],
      pastes: [],
      hasGrid: false,
      colours: new Map(),
      used: new Set(),
      skipped: new Set(),
    };
  }

  parse(): Script {
    const { tokens, script } = this;
    while (tokens.peek() !== undefined) {
      const caption = tokens.text();
      if (caption !== undefined) {
        this.waypoint.caption = caption;
        continue;
      }
      const command = tokens.next()!.toUpperCase();
      const isInFilm = this.waypoint === script.waypoints.at(-1);
      if (this.readCommand(command)) {
        if (isInFilm || command === "T" || command === "PAUSE") script.used.add(command);
        continue;
      }
      if (!PAGE_COMMAND.test(command)) script.skipped.add(command);
      this.skipArguments(command);
    }
    return script;
  }

  /** Says whether the command is one that we follow, and has the arguments that it needs. */
  private readCommand(command: string): boolean {
    const { tokens, script, waypoint } = this;
    switch (command) {
      case "T":
        return this.withNumber(script.waypoints.at(-1)!.generation, (generation) =>
          this.openWaypoint({ generation: Math.round(generation), pause: 0 }),
        );
      case "PAUSE":
        return this.withNumber(0, (pause) => this.openWaypoint({ pause }));
      case "POI":
        this.waypoint = { ...waypoint };
        tokens.word("INITIAL");
        return true;
      case "X":
        return this.withNumber(-Infinity, (x) => this.setView({ x }));
      case "Y":
        return this.withNumber(-Infinity, (y) => this.setView({ y }));
      case "Z":
      case "ZOOM": {
        const zoom = this.readZoom();
        if (zoom) this.setView({ zoom });
        return zoom !== undefined;
      }
      case "AUTOFIT":
        waypoint.fits = !tokens.word("OFF");
        this.fitted = waypoint;
        return true;
      case "TRACKLOOP":
        return this.readCommand("LOOP") && this.readCommand("TRACK");
      case "TRACK": {
        const velocity = this.readPoint();
        script.track = velocity ?? script.track;
        return velocity !== undefined;
      }
      case "GPS":
        return this.withNumber(
          0.01,
          (rate) => (waypoint.stepsPerSecond = Math.min(FULL_RATE, rate)),
        );
      case "STEP":
        return this.withNumber(1, (step) => (waypoint.generationsPerStep = Math.round(step)));
      case "STARTFROM":
        return this.setCount("startFrom", 0);
      case "LOOP":
        return this.setCount("loop", 1);
      case "STOP":
        return this.setCount("stop", 1);
      case "WIDTH":
        return this.setCount("width", 16);
      case "HEIGHT":
        return this.setCount("height", 16);
      case "GRID":
        script.hasGrid = tokens.word("ON", "OFF") !== "OFF";
        return true;
      case "THEME": {
        const theme = tokens.next();
        if (waypoint === script.waypoints[0]) script.theme = theme;
        else if (waypoint === script.waypoints.at(-1)) script.skipped.add("a change of THEME");
        return theme !== undefined;
      }
      case "COLOR":
      case "COLOUR":
        return this.readColour();
      case "LABEL":
      case "ARROW":
        return this.readAnnotation(command);
      default:
        return this.readModifier(command) || this.readPasteCommand(command);
    }
  }

  private withNumber(min: number, use: (value: number) => unknown): boolean {
    const value = this.tokens.number();
    if (value === undefined || value < min) return false;
    use(value);
    return true;
  }

  private setCount(key: "startFrom" | "loop" | "stop" | "width" | "height", min: number): boolean {
    if (!this.tokens.word("OFF"))
      return this.withNumber(min, (value) => (this.script[key] = Math.round(value)));
    this.script[key] = undefined;
    return true;
  }

  private openWaypoint(when: Partial<Waypoint>): void {
    const { waypoints } = this.script;
    const last = waypoints.at(-1)!;
    // One that takes no time to reach, such as T 0, only goes on with the one before.
    const takesTime = when.pause! > 0 || (when.generation ?? 0) > last.generation;
    if (takesTime) waypoints.push({ ...last, ...when });
    this.waypoint = waypoints.at(-1)!;
  }

  private setView(view: Partial<Waypoint>): void {
    const { waypoint } = this;
    Object.assign(waypoint, view, { fits: waypoint.fits && this.fitted === waypoint });
  }

  private readPoint(): Point | undefined {
    const [x, y] = this.tokens.numbers(2) ?? [];
    return x === undefined ? undefined : { x, y: y! };
  }

  /** A zoom of -4 means a quarter. */
  private readZoom(): number | undefined {
    const zoom = this.tokens.number();
    return zoom ? (zoom < 0 ? -1 / zoom : zoom) : undefined;
  }

  private readColour(): boolean {
    const { tokens, script, styles } = this;
    const part = tokens.next()?.toUpperCase() ?? "";
    const colour = tokens.colour();
    if (colour && Object.hasOwn(styles, part)) styles[part]!.colour = colour;
    else if (colour && COLOURED_PARTS.includes(part)) script.colours.set(part, colour);
    else if (!/^(UI|ERROR|HELP)/.test(part)) script.skipped.add(`COLOR ${part}`);
    return true;
  }

  private readAnnotation(kind: "LABEL" | "ARROW"): boolean {
    const { tokens } = this;
    const at = this.readPoint();
    const to = kind === "ARROW" ? this.readPoint() : undefined;
    const zoom = this.readZoom();
    const isFixed = tokens.word("FIXED") !== undefined;
    const text = kind === "LABEL" ? tokens.text() : undefined;
    if (!at || !zoom || (!to && text === undefined)) return false;
    this.script.annotations.push({ ...this.styles[kind], at, to, text, zoom, isFixed });
    return true;
  }

  /** Each modifier has one name for labels and one for arrows, such as LABELT and ARROWT. */
  private readModifier(command: string): boolean {
    const { tokens } = this;
    const [, kind, modifier] = /^(LABEL|ARROW)(.+)/.exec(command) ?? [];
    if (!kind) return false;
    const style = this.styles[kind]!;
    /** The modifier is either turned off by a word, or given a new value. */
    const set = <Key extends keyof AnnotationStyle>(key: Key, read: () => AnnotationStyle[Key]) => {
      const isOff = tokens.word("OFF", "ALL", "FIXED") !== undefined;
      style[key] = isOff ? undefined : read();
      return isOff || style[key] !== undefined;
    };
    const toRange = (ends: (number | undefined)[] | undefined) =>
      ends?.[0] !== undefined && ends[1]! >= ends[0] ? (ends.slice(0, 2) as Range) : undefined;
    switch (modifier) {
      case "SIZE": {
        // An arrow's second number is the size of its head.
        const hasSize = set("size", () => tokens.numbers(kind === "ARROW" ? 2 : 1)?.[0]);
        style.isSizeFixed = tokens.word("FIXED") !== undefined;
        return hasSize;
      }
      case "ALPHA":
        return set("alpha", () => tokens.number());
      case "T":
        // The third number is the length of the fade, and we have our own.
        return set("generations", () => toRange(tokens.numbers(3)));
      case "TRACK":
        return set("velocity", () => this.readPoint());
      case "ZOOMRANGE":
        return set("zooms", () => toRange([this.readZoom(), this.readZoom()]));
      case "SHADOW":
        // Every note stands out from the cells already.
        tokens.word("ON", "OFF");
        return true;
      default:
        return false;
    }
  }

  private readPasteCommand(command: string): boolean {
    const { tokens, script } = this;
    switch (command) {
      case "RLE": {
        const name = tokens.next();
        const paste = this.readPaste();
        if (name && paste) this.namedCells.set(name, paste);
        return paste !== undefined;
      }
      case "PASTE": {
        const name = tokens.peek();
        const paste = this.readPaste();
        if (this.arePastesLate) script.skipped.add("PASTE after the start");
        else if (paste) script.pastes.push(paste);
        else script.skipped.add(`PASTE ${name}`);
        return true;
      }
      case "PASTET":
        this.arePastesLate = Boolean(tokens.word("EVERY")) || tokens.number() !== 0;
        // Any further numbers or recipes repeat the paste.
        while (tokens.number() !== undefined) script.skipped.add("PASTE after the start");
        return true;
      case "PASTEMODE": {
        const mode = tokens.next() ?? "";
        if (mode.toUpperCase() !== "OR") script.skipped.add(`PASTEMODE ${mode}`);
        return true;
      }
      default:
        return false;
    }
  }

  /** Reads cells or their name, with any [generations] after them, then a place and a transform. */
  private readPaste(): Paste | undefined {
    const { tokens } = this;
    const [, cells = "", advance = 0] = /^(.*?)(?:\[(\d{1,9})\])?$/.exec(tokens.next() ?? "")!;
    const by = this.readPoint() ?? { x: 0, y: 0 };
    const transform = tokens.word(...TRANSFORMS) ?? "IDENTITY";
    const named = this.namedCells.get(cells);
    if (!named && !RLE_CELLS.test(cells)) return undefined;
    return {
      cells: named?.cells ?? cells.replace("!", ""),
      advance: (named?.advance ?? 0) + Number(advance),
      placements: [...(named?.placements ?? []), { transform, by }],
    };
  }

  private skipArguments(command: string): void {
    const { tokens } = this;
    // These are followed by the name of another command, or by a string that is no caption.
    if (command === "LINEAR" || command === "BEZIER") tokens.next();
    if (command === "TITLE" || command === "RANDSEED") tokens.next();
    while (tokens.number() !== undefined || tokens.word(...ARGUMENT_WORDS));
    if (command === "LABEL") tokens.text();
  }
}
