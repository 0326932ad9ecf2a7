format: 1
title: A queue of your own
limits: {time: 1s, memory: 256MiB}
submit: [queue.h]
# The tests are compiled with each student's header, and optimising them takes longer than it saves.
compile: {flags: [-O0]}
