format: 1
title: Water jugs
limits: {time: 2s, memory: 128MiB}
