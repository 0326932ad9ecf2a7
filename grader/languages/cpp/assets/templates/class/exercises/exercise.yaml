format: 1
title: A running total
limits: {time: 1s, memory: 256MiB}
submit: [tally.cpp]
