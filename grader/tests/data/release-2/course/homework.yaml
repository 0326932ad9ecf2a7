format: 1
title: Homework 4
exercises: [{id: sum, points: 70}]
manual: [{id: style, points: 20}, {id: design, points: 10}]
due: 2026-10-05T23:59:00+09:00
late: {per_day: 10%, max_days: 3}
submitted: {1002: 2026-10-06 09:30}
teams: {Red: [1003, 1004]}
