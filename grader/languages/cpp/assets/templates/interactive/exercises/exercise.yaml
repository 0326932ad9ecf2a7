format: 1
title: Guess the number
limits: {time: 1s, memory: 256MiB}
compare: interactive
