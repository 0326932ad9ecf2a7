# Bash completion for grader, as printed by `grader completion`.

# Offers the words that start with the caller's $typed. `compgen -W` would expand them as code.
_grader_offer() {
    local word
    for word; do
        if [[ $word == "$typed"* ]]; then COMPREPLY+=("$word"); fi
    done
}

_grader_offer_paths() {
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$typed")
}

_grader_offer_exercises() {
    local id
    while read -r id _; do
        if [[ $id != *[^[:alnum:]_.-]* ]]; then _grader_offer "$id"; fi
    done < <("${COMP_WORDS[0]/#\~\//$HOME/}" list "${course[@]}" 2>/dev/null | tail -n +2)
}

_grader() {
    local typed=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]}
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _grader_offer @NAMES@ --help --version
        return 0
    fi

    # What each operand is, whether the last one repeats, and what each option takes.
    local operands=() repeats=false
    local -A options=([--help]='')
    case $command in
        # @BRANCHES@
        *) return 0 ;;
    esac

    # Bash splits --option=value into three words.
    local index word option='' given=0 course=()
    for ((index = 2; index < COMP_CWORD; index++)); do
        word=${COMP_WORDS[index]}
        if [[ $word == = ]]; then
            continue
        elif [[ $option ]]; then
            if [[ $option == --course ]]; then
                word=${word//[\\\"\']/}
                course=(--course "${word/#\~\//$HOME/}")
            fi
            option=''
        elif [[ $word != -* ]]; then
            given=$((given + 1))
        elif [[ ${options[$word]-} ]]; then
            option=$word
        fi
    done

    local wanted=${operands[given]-} choices
    if [[ $option ]]; then
        wanted=${options[$option]}
        typed=${typed#=}
    elif [[ ! $wanted && $typed != -* ]] && $repeats; then
        wanted=${operands[-1]}
    elif [[ ! $wanted || $typed == -* ]]; then
        _grader_offer "${!options[@]}"
        return 0
    fi

    case $command:$option:$wanted in
        new::ID | *:--id:ID) ;; # These name an exercise that does not exist yet.
        *:ID) _grader_offer_exercises ;;
        *:ID_OR_ASSIGNMENT)
            _grader_offer_exercises
            _grader_offer_paths -d
            _grader_offer_paths -f -X '!*.y*ml'
            ;;
        *'|'*)
            IFS='|' read -r -a choices <<<"$wanted"
            _grader_offer "${choices[@]}"
            ;;
        *:DIR) _grader_offer_paths -d ;;
        *:N | *:X | *:SCORE | *:NAME | *:CODE) ;;
        *) _grader_offer_paths -f ;;
    esac
    return 0
}

complete -F _grader grader
