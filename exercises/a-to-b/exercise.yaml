format: 1
title: A to B
limits: {time: 2s, memory: 512MiB}
