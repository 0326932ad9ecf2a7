format: 1
groups:
  - name: samples
    points: 40
    cases: [{name: small, input: "1 2", expected: "3"}]
  - name: large
    points: 60
    hidden: true
    cases:
      - {name: medium, input: "300 400", expected: "700"}
      - {name: past-int, input: "2000000011 2000000022", expected: "4000000033"}
