# shellcheck shell=bash
# Bash completion for cleave. Commands, flags and their choices come from --help.
_cleave() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 choices='' help
    if [ "$COMP_CWORD" = 1 ]; then
        choices="--help --version $("$program" --help | awk '/^  / { print $1 }')"
    else
        help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
        if [[ $word == -* ]]; then
            choices="--help $(sed -nE 's/^  (-., )?(--[^ ]+).*/\2/p' <<<"$help")"
        else
            choices=$(awk -v flag="$previous" '$1 == flag && gsub(/\|/, " ", $2) { print $2 }' <<<"$help")
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _cleave cleave
