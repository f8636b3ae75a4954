import { describe, expect, test } from "vitest";
import { flagName } from "../../src/app/options/settings.ts";
import { OPTION_KEYS } from "../../src/app/options/table.ts";
import { OUTPUT_NAMES } from "../../src/encode/outputs.ts";
import { THEME_NAMES } from "../../src/render/colours/themes.ts";
import { workspace } from "../support/command.js";
import { has } from "../support/programs.js";

/** Each prints what it offers for the line in $1, one to a line, with the script in ./script. */
const DRIVERS = {
  bash: `source ./script; read -ra COMP_WORDS <<<"\${1/=/ = }"; [[ $1 == *' ' ]] && COMP_WORDS+=('')
    COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _life; printf '%s\\n' "\${COMPREPLY[@]}"`,
  fish: String.raw`source ./script; complete -C $argv[1] | string replace -r '\t.*' '' | string replace -r '^-.*=' ''`,
  // zsh completes only at a prompt, so one is opened, with a compadd that notes what matches.
  zsh: String.raw`zmodload zsh/zpty; zpty inner zsh -f -i; : >offers
    zpty -w inner 'autoload compinit; compinit -uD; source ./script; comppostfuncs=(exit)'
    zpty -w inner 'compadd() { local -a found; (($@[(I)-[ODA]])) || { builtin compadd -O found "$@"; print -rl -- $found >>offers }; builtin compadd "$@" }'
    zpty -w -n inner "$1"$'\t'; zpty -r inner >/dev/null; cat offers`,
};

describe.each(Object.keys(DRIVERS))("%s", (shell) => {
  test.skipIf(!has(shell))(
    "completes subcommands, flags, their values, bundled names and files",
    () => {
      const space = workspace({ driver: DRIVERS[shell], "glide.rle": "", "my.json": "" });
      space.write("script", space.ok(`completions ${shell}`).stdout);
      const offers = (line) => {
        const { text } = space.shell(`HOME=$PWD/home ${shell} driver '${line}'`);
        return [...new Set(text.match(/.+/g))].sort();
      };
      expect(offers("life ")).toEqual(expect.arrayContaining(["run", "batch", "completions"]));
      expect(offers("life run --")).toEqual(expect.arrayContaining(OPTION_KEYS.map(flagName)));
      expect(offers("life run a --theme ")).toEqual(THEME_NAMES.toSorted());
      expect(offers("life batch --format ")).toEqual(OUTPUT_NAMES.toSorted());
      expect(offers("life run --edges=wr")).toEqual(["wrap"]);
      expect(offers("life play --auto glid")).toEqual(["glide.rle", "glider"]);
      expect(offers("life batch --manifest my")).toEqual(["my.json"]);
      expect(offers("life docs glid")).toEqual(["glide.rle"]);
      for (const flag of ["--rule", "--rule-path"])
        expect(offers(`life run a ${flag} my`)).toEqual(["my.json"]);
      expect(offers("life run --seed ")).toEqual([]);
      expect(offers("life list ")).toEqual(["objects", "patterns", "themes"]);
    },
  );
});
