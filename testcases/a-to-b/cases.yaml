format: 1
groups:
  - name: samples
    points: 3
    hint: Work through the example on paper. Are you counting steps, or numbers?
    cases:
      - {name: both-operations, input: "2 162", expected: "5"}
      - {name: alternating, input: "100 40021", expected: "5"}

  - name: unreachable-sample
    points: 5
    needs: [samples]
    hint: What do you print when no steps lead to B?
    cases:
      - {name: unreachable, input: "4 42", expected: "-1"}

  - name: overflow-sample
    points: 5
    needs: [samples]
    hint: A and B fit in an int. Does every number that you compute?
    cases:
      - {name: wraps-onto-b, input: "500000000 705032705", expected: "-1"}

  - name: reachable
    points: 32
    hidden: true
    scoring: all
    needs: [samples]
    hint: Try the smallest inputs, and ways that use only one kind of step.
    cases:
      - {name: smallest, input: "1 2", expected: "2"}
      - {name: one-append, input: "1 11", expected: "2"}
      - {name: append-to-even, input: "2 21", expected: "2"}
      - {name: only-doubling, input: "1 1048576", expected: "21"}
      - {name: only-appending, input: "1 1111111", expected: "7"}
      - {name: append-then-double, input: "3 7936", expected: "10"}
      - {name: double-then-append, input: "7 448111", expected: "10"}
      - {name: mixed, input: "5 80822", expected: "8"}
      - {name: large-a, input: "123456 4938242", expected: "4"}
      - {name: random, generate: reachable, count: 3}

  - name: unreachable
    points: 15
    hidden: true
    scoring: all
    needs: [samples]
    hint: Which last digits can a step produce? What happens when a step jumps past the goal?
    cases:
      - {name: one-to-three, input: "1 3", expected: "-1"}
      - {name: neighbours, input: "2 3", expected: "-1"}
      - {name: ends-in-three, input: "2 23", expected: "-1"}
      - {name: one-above-double, input: "7 15", expected: "-1"}
      - {name: a-is-skipped, input: "2 11", expected: "-1"}
      - {name: even-dead-end, input: "1 10", expected: "-1"}
      - {name: b-starts-with-a, input: "12 1201", expected: "-1"}
      - {name: late-dead-end, input: "3 5242880", expected: "-1"}
      - {name: near-miss, generate: near-miss, count: 2}

  - name: overflow
    points: 25
    hidden: true
    scoring: all
    needs: [samples]
    hint: A and B fit in an int. Does every number that you compute?
    cases:
      # In 32 bits, some 10x + 1 on the way comes out as B, or as half of B.
      - {name: wraps-after-append, input: "50000000 705032715", expected: "-1"}
      - {name: wraps-after-doubling, input: "225000000 410065410", expected: "-1"}
      # In 32 bits, these searches wander into the negative numbers.
      - {name: widest-search, input: "3 1000000000", expected: "-1"}
      - {name: longest-way, input: "1 536870912", expected: "30"}
      - {name: long-mixed-way, input: "1 738197504", expected: "28"}
      - {name: large-dead-end, input: "3 999999991", expected: "-1"}
      - {name: random-wrap, generate: small-wrap}
      - {name: random-long-way, generate: long-way, count: 2}
      - {name: largest-a, input: "999999999 1000000000", expected: "-1"}

  - name: limits
    points: 5
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      B can be as large as 1,000,000,000. How many numbers does your search really need to store?
    cases:
      - {name: largest-b, input: "500000000 1000000000", expected: "2"}
      - {name: largest-append, input: "99999999 999999991", expected: "2"}
      - {name: doubling-to-largest, input: "1953125 1000000000", expected: "10"}

  - name: mixed
    points: 5
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      Start from 1 with a huge B that is out of reach. Does your search end, and with -1?
    cases:
      - {name: widest-search, input: "1 1000000000", expected: "-1"}
      - {name: large-dead-end, input: "1 999999991", expected: "-1"}

  - name: memory-sample
    points: 2
    scoring: all
    needs: [samples]
    memory: {groups: [samples], leaks: ignore}

  - name: memory
    points: 3
    hidden: true
    scoring: all
    needs: [reachable]
    hint: >-
      Can a step lead past the end of a table? Do you use a reference to an item that has left the
      queue?
    memory: {groups: [reachable], leaks: ignore}
