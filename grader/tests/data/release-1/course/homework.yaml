format: 1
title: Homework 3
exercises:
  - {id: total, file: total.cpp, points: 50}
  - {id: total-function, file: function.cpp, points: 30}
  - {id: divisor, file: divisor.cpp, points: 20}
due: 2026-10-05T23:59:00+09:00
late: {per_day: 10%, grace: 15m, max_days: 3}
extensions: {1002: 2026-10-06 23:59}
submitted: {1002: 2026-10-07 09:30}
overrides: {1004: {score: 85, reason: shown in office hours}}
