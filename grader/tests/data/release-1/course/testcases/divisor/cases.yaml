format: 1
groups:
  - name: numbers
    points: 10
    cases:
      - {name: even, input: "12"}
      - {name: odd, input_file: odd.in, expected_file: odd.out}
