format: 1
groups:
  - name: samples
    points: 8
    hint: List the states of the example on paper. Which of them have an empty first jug?
    cases:
      - {name: close-sizes, input: "8 9 10", expected: "1 2 8 9 10"}
      - {name: even-steps, input: "2 4 7", expected: "3 5 7"}

  - name: roomy-jugs
    points: 30
    hidden: true
    scoring: all
    needs: [samples]
    hint: The third jug need not be the largest. What is the least that it can hold?
    cases:
      - {name: smallest, input: "1 1 1", expected: "0 1"}
      - {name: equal-jugs, input: "7 7 7", expected: "0 7"}
      - {name: both-larger, input: "9 8 5", expected: "0 5"}
      - {name: first-larger, input: "9 2 5", expected: "3 4 5"}
      - {name: second-larger, input: "2 9 5", expected: "0 1 2 3 4 5"}
      - {name: second-equal, input: "3 7 7", expected: "0 1 3 4 6 7"}
      - {name: first-equal, input: "7 3 7", expected: "4 6 7"}
      - {name: random, generate: roomy, count: 2}
      - {name: largest-first, input: "200 1 1", expected: "0 1"}
      - {name: largest-second, input: "1 200 1", expected: "0 1"}
      - {name: largest-first-two, input: "200 200 1", expected: "0 1"}

  - name: many-pours
    points: 35
    hidden: true
    scoring: all
    needs: [samples]
    hint: How many different pours are there? When are two states really the same?
    cases:
      - {name: equal-small-jugs, input: "4 4 9", expected: "5 9"}
      - {name: first-divides-second, input: "3 12 14", expected: "2 3 5 6 8 9 11 12 14"}
      - {name: second-divides-first, input: "12 3 14", expected: "11 12 14"}
      - {name: water-to-spare, input: "5 7 30", expected: "23 24 25 26 27 28 29 30"}
      - {name: one-litre-short, input: "7 11 17", expected: "6 7 8 9 10 11 12 13 14 15 16 17"}
      - {name: two-litres-short, input: "7 11 16", expected: "5 6 7 8 9 10 11 12 13 14 15 16"}
      - {name: larger-first, input: "13 9 16", expected: "7 9 12 13 16"}
      - {name: classic, input: "3 5 8", expected: "3 4 5 6 7 8"}
      - {name: common-divisor, input: "6 15 21", expected: "6 9 12 15 18 21"}
      - {name: random, generate: tight, count: 3}

  - name: limits
    points: 17
    hidden: true
    scoring: all
    needs: [samples]
    hint: A jug can hold anything from 0 to 200 litres. Do your tables and loops cover both ends?
    cases:
      - {name: largest-third, input: "1 1 200", expected: "199 200"}
      - {name: largest-first-and-third, input: "200 1 200", expected: "199 200"}
      - {name: long-chain, input: "99 101 200"}
      - {name: near-largest, input: "198 199 200", expected: "1 2 198 199 200"}
      - {name: random, generate: large, count: 2}

  - name: mixed
    points: 5
    hidden: true
    scoring: all
    needs: [samples]
    hint: The second jug can take all of 200 litres. Do your tables cover both 0 and 200?
    cases:
      - {name: all-largest, input: "200 200 200", expected: "0 200"}
      - {name: every-amount, input: "1 200 200"}
      - {name: any-large, generate: any-large, count: 2}

  - name: memory-sample
    points: 2
    scoring: all
    needs: [samples]
    memory: {groups: [samples], leaks: ignore}

  - name: memory
    points: 3
    hidden: true
    scoring: all
    needs: [limits]
    hint: >-
      A table for 0 to 200 litres has 201 places. Do you use a reference to an item that has left
      the queue?
    memory: {groups: [limits], leaks: ignore}
