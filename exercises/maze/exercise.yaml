format: 1
title: Maze
limits: {time: 1s, memory: 192MiB}
