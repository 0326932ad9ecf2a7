format: 1
title: Add them up
limits: {time: 1s, memory: 256MiB}
function: long long solution(vector<int> numbers)
