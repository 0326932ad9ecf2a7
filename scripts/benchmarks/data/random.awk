# Park and Miller's generator, since rand() differs from one awk to the next.
function start_random(seed,    i) {
    state = seed
    for (i = 0; i < 10; i++) state = (state * 48271 + seed * seed) % 2147483647
}

function below(limit) {
    state = state * 48271 % 2147483647
    return int(state / 2147483647 * limit)
}
