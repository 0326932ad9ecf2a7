format: 1
title: Route finder
limits: {time: 1s, memory: 256MiB}
