format: 1
title: Shortest route
limits: {time: 1s, memory: 256MiB}
compare: checker
