# Writes a class of maze solutions. Input: include-lists.tsv, then maze.template.
# Variables: folder, size, seed; failing=1 spoils every third, and fault=TRAIT all of them;
# includes=LIST replaces the draw.
/^#/ { next }
FILENAME ~ /tsv$/ {
    for (i = 0; i < $1; i++) lists[list_count++] = substr($0, length($1) + 2)
    next
}
{
    bar = index($0, "|")
    needs[++line_count] = substr($0, 1, bar - 1)
    code[line_count] = substr($0, bar + 2)
}

function offers(headers) { return list ~ "(^| )(" headers "|bits/stdc[+][+][.]h)( |$)" }

# A student uses what their includes offer, though not always all of it.
function choose_traits(student) {
    split("", has)
    has["std"] = offers("iostream|queue|vector|string|algorithm|map|deque")
    has["cin"] = offers("iostream")
    has["stdio"] = offers("cstdio|stdio[.]h")
    has["algorithm"] = offers("algorithm")
    has["unsynced"] = below(2)
    has["pair"] = offers("queue|vector|utility|map") && below(4)
    has["strings"] = offers("vector") && offers("string|iostream") && below(4)
    has[offers("queue") ? "queue" : offers("deque") ? "deque" : offers("vector") ? "list" : "array"] = 1
    has[!offers("vector") || !below(4) ? "table" : offers("map") && !below(3) ? "map" : "vectors"] = 1
    if (failing && student % 3 == 0)
        has[student % 6 ? "slow" : student % 12 ? "never-back" : "counts-steps"] = 1
    if (fault) has[fault] = 1
}

function is_wanted(line,    traits, i) {
    for (i = split(needs[line], traits, " "); i > 0; i--)
        if (traits[i] ~ /^!/ ? has[substr(traits[i], 2)] : !has[traits[i]]) return 0
    return 1
}

function write_solution(student, file,    headers, count, i, text, turn) {
    count = split(list, headers, " ")
    for (i = 1; i <= count; i++) text = text "#include <" headers[i] ">\n"
    fill["INCLUDES"] = text
    fill["MAX"] = 401 + below(100)
    fill["INF"] = 1000000 + 10000 * seed + student  # It makes the machine code differ too.
    turn = 1 + 4 * below(4)
    fill["DY"] = substr(" -1,  0,  1,  0, -1,  0,  1,", turn, 15)
    fill["DX"] = substr("  0,  1,  0, -1,  0,  1,  0,", turn, 15)
    for (i = 1; i <= line_count; i++) {
        if (!is_wanted(i)) continue
        text = code[i]
        for (name in fill) gsub("@" name "@", fill[name], text)
        print text >file
    }
    close(file)
}

END {
    start_random(seed)
    for (student = 1; student <= size; student++) {
        list = includes ? includes : lists[below(list_count)]
        choose_traits(student)
        write_solution(student, folder "/s" student ".cpp")
    }
}
