format: 1
title: Homework 3
exercises:
  - {id: a-to-b, file: atob.cpp, points: 40}
  - {id: word-ladder, file: ladder.cpp, points: 60}
due: 2026-10-05 23:59 +09:00
late: {per_day: 10%, grace: 15m, max_days: 3}
