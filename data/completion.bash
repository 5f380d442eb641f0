# Bash completion for stillpoint and stillpoint-cli. The command itself lists what there is.
# shellcheck shell=bash

# Prints the candidates for the word $2 that follows $1, under the command $3.
_stillpoint_list() {
  case $1 in
    --set | --vary)
      stillpoint-cli settings | awk -F, -v word="$2" 'NR > 1 {
        if (index(word, $1 "=") != 1) print $1 "="
        else for (i = split($6, choices, " "); i > 0; i--) print $1 "=" choices[i] }'
      ;;
    --size) echo screen slide single-column double-column ;;
    --style) echo light dark transparent grey ;;
    --hints | --caption) echo yes no ;;
    --dead-ends | --absorbing) echo stay restart ;;
    --missing) echo zero ;;
    *)
      case $2 in
        -*) stillpoint-cli "$3" --help | grep -oE '^ +(-., )?--[a-z-]+' | grep -oE -- '--[a-z-]+' ;;
        example:*) stillpoint-cli examples | awk '{ print "example:" $1 }' ;;
        e*) compgen -f -- "$2" >/dev/null || echo example: ;;
      esac
      ;;
  esac
}

_stillpoint() {
  local cur prev words cword candidates

  _init_completion -n := || return
  if [[ $1 != *-cli && $cur == -* ]]; then
    candidates='--help --version'
  elif [[ $1 == *-cli ]] && ((cword == 1)); then
    candidates="--help --version $(stillpoint-cli --help | awk '/^  [a-z]/ { print $1 }')"
  else
    candidates=$(_stillpoint_list "$prev" "$cur" "${words[1]}" 2>/dev/null)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$candidates" -- "$cur")

  # Bash replaces only what follows the last colon or equals sign.
  [[ ${COMPREPLY[0]-} != *[:=] ]] || compopt -o nospace 2>/dev/null
  COMPREPLY=("${COMPREPLY[@]#"${cur%"${cur##*[:=]}"}"}")
}

complete -o default -F _stillpoint stillpoint stillpoint-cli
