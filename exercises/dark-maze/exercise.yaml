format: 1
title: A maze in the dark
limits: {time: 2s, memory: 128MiB}
compare: interactive
