format: 1
title: Spreading viruses
limits: {time: 1s, memory: 256MiB}
