import type { Value, Verb } from "./verbs.js";

/** It keeps to the syntax of macOS's bash 3.2, and needs no bash-completion package. */
export function bashScript(verbs: Verb[]): string {
  const cases = verbs.flatMap(({ name, flags, argument }) => [
    ...flags.flatMap(({ names, value }) =>
      value ? caseOf(names.map((flag) => `${name}/${flag}/*`).join("|"), value) : [],
    ),
    caseOf(`${name}/*/-`, { words: flags.flatMap(({ names }) => names), takesFiles: false }),
    caseOf(`${name}/*`, argument),
  ]);
  return `_life() {
  local word=\${COMP_WORDS[COMP_CWORD]} before=\${COMP_WORDS[COMP_CWORD - 1]} words= files= file
  # bash splits --theme=dark into three words.
  if [[ $word == = ]]; then word=; elif [[ $before == = ]]; then before=\${COMP_WORDS[COMP_CWORD - 2]}; fi
  if ((COMP_CWORD == 1)); then
    words='${verbs.map(({ name }) => name).join(" ")}'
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

function caseOf(pattern: string, { words, takesFiles }: Value): string {
  return `      ${pattern}) words='${words.join(" ")}'${takesFiles ? " files=1" : ""} ;;`;
}
