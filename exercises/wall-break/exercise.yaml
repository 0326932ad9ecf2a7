format: 1
title: Breaking a wall
limits: {time: 2s, memory: 192MiB}
