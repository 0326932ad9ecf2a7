format: 1
title: Any divisor
limits: {time: 1s, memory: 64MiB}
compare: checker
