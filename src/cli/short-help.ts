// `-h` shows the options that most people need, on one screen. `--help` shows them all.
import type { Command } from "commander";

/** Each of these fits on one line of 80 columns, beside the longest flag. */
const SHORT_HELP = {
  "--auto": "choose the length, the view and the pace for you",
  "--out": "the file to write, such as a.gif, a.mp4 or a.png",
  "--ticks": "how many ticks to show, or auto: until it settles",
  "--from": "the first tick to show; the pattern itself is tick 1",
  "--seamless": "show exactly one cycle, so that it loops without a jump",
  "--grid": "the board in cells, such as 80 or 120x60; fit; or none",
  "--camera": "whole, follow or zoom-out, in place of a board",
  "--size": "the picture's longer side, or its exact size",
  "--theme": "the colours, such as dark or ember",
  "--fps": "frames a second",
  "--note": 'a caption or a label, such as "at=3,2 text=a glider"',
  "--rule": "such as B36/S23, HighLife or FILE.rule",
  "--manifest": "a JSON file that lists the jobs",
  "--format": "gif, webp, svg, mp4, png and others",
  "--check": "write nothing, and exit 3 if anything is out of date",
  "--json": "print the result as JSON",
  "--images": "where to put the images",
  "--watch": "run again whenever a page or a pattern changes",
  "--no-open": "write the page, but do not open a browser",
  "--limit": "how many generations to search for a repeat",
};
type UsualFlag = keyof typeof SHORT_HELP;

const TIME: UsualFlag[] = ["--ticks", "--from", "--seamless"];
const VIEW: UsualFlag[] = ["--grid", "--camera", "--size", "--theme"];
const FILM: UsualFlag[] = ["--auto", "--out", ...TIME, ...VIEW, "--fps", "--note", "--rule"];

/** A subcommand that is not here has so few options that `-h` shows them all. */
const USUAL_FLAGS: Partial<Record<string, UsualFlag[]>> = {
  run: FILM,
  compare: FILM,
  batch: [
    "--auto",
    "--out",
    "--format",
    "--manifest",
    "--check",
    "--json",
    "--ticks",
    "--seamless",
    ...VIEW,
  ],
  docs: ["--check", "--watch", "--images", "--format", "--size", "--theme", "--json"],
  info: ["--rule", "--limit", "--json"],
  play: ["--auto", ...TIME, "--grid", "--camera", "--theme", "--fps", "--rule"],
  studio: ["--auto", "--no-open", ...TIME, ...VIEW, "--fps", "--note", "--rule"],
};

/** The sentence, a blank line, the heading of the examples and the first two of them. */
const DESCRIPTION_LINES = 5;

export function addShortHelp(command: Command): void {
  const usual = USUAL_FLAGS[command.name()];
  if (!usual) return;
  command
    .addHelpOption(command.createOption("--help", "show all the options").helpGroup("Options:"))
    .addOption(command.createOption("-h", "show the usual options").helpGroup("Options:"))
    .on("option:h", () => showShortHelp(command, usual));
}

function showShortHelp(command: Command, usual: UsualFlag[]): never {
  const options = usual.map((flag) => {
    const { flags } = command.options.find(({ long }) => long === flag)!;
    return command.createOption(flags, SHORT_HELP[flag]);
  });
  const description = command.description().split("\n").slice(0, DESCRIPTION_LINES).join("\n");
  return command
    .description(description)
    .configureHelp({
      visibleArguments: () => [],
      visibleOptions: () => options,
    })
    .addHelpText("after", `\nRun life ${command.name()} --help to see all the options.`)
    .help();
}
