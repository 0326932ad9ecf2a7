format: 1
title: Shortest route
limits: {time: 3s, memory: 256MiB}
compare: checker
