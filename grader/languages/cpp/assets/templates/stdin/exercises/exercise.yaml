format: 1
title: Add them up
limits: {time: 1s, memory: 256MiB}
