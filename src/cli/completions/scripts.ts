// Writes the completion scripts for bash, zsh and fish.
import { shellQuoted } from "../../core/text.js";
import type { Candidates, Flag, Subcommand } from "./subcommands.js";

export const SCRIPT_WRITERS = { bash: writeBashScript, zsh: writeZshScript, fish: writeFishScript };

/**
 * The script is one `case` on "subcommand/previous word/first character of this word". It keeps to
 * the syntax of macOS's bash 3.2, and does not need the bash-completion package.
 */
function writeBashScript(subcommands: Subcommand[]): string {
  const cases = subcommands.flatMap(({ name, flags, argument }) => [
    ...flags.flatMap(({ names, value }) =>
      value ? writeBashCase(names.map((flag) => `${name}/${flag}/*`).join("|"), value) : [],
    ),
    writeBashCase(`${name}/*/-`, { words: flags.flatMap(({ names }) => names), takesFiles: false }),
    writeBashCase(`${name}/*`, argument),
  ]);
  return `_life() {
  local word=\${COMP_WORDS[COMP_CWORD]} before=\${COMP_WORDS[COMP_CWORD - 1]} words= files= file
  # bash splits --theme=dark into three words.
  if [[ $word == = ]]; then word=; elif [[ $before == = ]]; then before=\${COMP_WORDS[COMP_CWORD - 2]}; fi
  if ((COMP_CWORD == 1)); then
    words='${subcommands.map(({ name }) => name).join(" ")}'
    [[ $word == -* ]] && words='--help --version'
  else
    case \${COMP_WORDS[1]}/$before/\${word:0:1} in
${cases.join("\n")}
    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
  [[ $files ]] || return 0
  compopt -o filenames 2>/dev/null
  while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$word")
}
complete -F _life life
`;
}

function writeBashCase(pattern: string, { words, takesFiles }: Candidates): string {
  return `      ${pattern}) words='${words.join(" ")}'${takesFiles ? " files=1" : ""} ;;`;
}

/** The script can be sourced, or saved as _life in a folder of $fpath. */
function writeZshScript(subcommands: Subcommand[]): string {
  const cases = subcommands.map(({ name, flags, argument }) => {
    const specs = [...flags.flatMap(writeZshSpecs), `*:argument:${writeZshAction(argument)}`];
    return `    ${name}) _arguments -S \\\n${specs.map((spec) => `      ${shellQuoted(spec)}`).join(" \\\n")} ;;`;
  });
  return `#compdef life
_life() {
  if ((CURRENT == 2)); then
    local -a verbs=(${subcommands.map(({ name, help }) => shellQuoted(`${name}:${help}`)).join(" ")})
    if [[ $PREFIX == -* ]]; then compadd -- --help --version; else _describe verb verbs; fi
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
${cases.join("\n")}
  esac
}
if [[ $funcstack[1] == _life ]]; then _life "$@"; else compdef _life life; fi
`;
}

function writeZshSpecs({ names, help, value }: Flag): string[] {
  const explanation = `[${help.replace(/[[\]]/g, "\\$&")}]`;
  return names.map((name) => {
    const joiner = name.startsWith("--") ? "=" : "+";
    // The leading star lets a flag be repeated, as --shot may be.
    return value
      ? `*${name}${joiner}${explanation}:value:${writeZshAction(value)}`
      : name + explanation;
  });
}

function writeZshAction({ words, takesFiles }: Candidates): string {
  const list = `(${words.join(" ")})`;
  if (words.length === 0) return takesFiles ? "_files" : " ";
  return takesFiles ? `{_alternative "names:name:${list}" files:file:_files}` : list;
}

function writeFishScript(subcommands: Subcommand[]): string {
  const lines = subcommands.flatMap(({ name, help, flags, argument }) => [
    `-n __fish_use_subcommand -a ${name} -d ${shellQuoted(help)}`,
    ...[writeFishCandidates(argument), ...flags.flatMap(writeFishFlag)].map(
      (options) => `-n '__fish_seen_subcommand_from ${name}' ${options}`,
    ),
  ]);
  const general = ["-f", "-n __fish_use_subcommand -l help -l version"];
  return [...general, ...lines].map((line) => `complete -c life ${line}\n`).join("");
}

/**
 * Gives the options of `complete` for a flag, one string for each line of the script. The flag's
 * values get a line of their own, or fish would show the flag's help beside each of them.
 */
function writeFishFlag({ names, help, value }: Flag): string[] {
  const flag = names.map((name) => name.replace(/^--?/, name.length > 2 ? "-l " : "-s ")).join(" ");
  const described = `${flag} -d ${shellQuoted(help)}`;
  return value ? [`${flag} -r ${writeFishCandidates(value)}`, `${described} -x`] : [described];
}

function writeFishCandidates({ words, takesFiles }: Candidates): string {
  return `${takesFiles ? "-F" : "-f"} -a '${words.join(" ")}'`;
}
