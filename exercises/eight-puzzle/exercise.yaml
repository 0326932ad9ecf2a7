format: 1
title: Eight puzzle
limits: {time: 3s, memory: 32MiB}
