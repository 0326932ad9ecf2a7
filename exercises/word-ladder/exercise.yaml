format: 1
title: Word ladder
limits: {time: 1s, memory: 256MiB}
function: int solution(string begin, string target, vector<string> words)
