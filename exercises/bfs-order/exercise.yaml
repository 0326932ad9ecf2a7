format: 1
title: BFS order
limits: {time: 3s, memory: 512MiB}
