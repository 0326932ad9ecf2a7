format: 1
groups:
  - name: rules
    points: 0
    hint: Keep the values in an array, in vectors or in nodes of your own.
    forbid:
      includes: [queue, deque, list, forward_list]
      names: [std::queue, std::deque, std::list, std::forward_list]

  - name: samples
    points: 10
    needs: [rules]
    hint: Values leave in the order in which they came. Does a copy have values of its own?
    tests: {sources: [samples_test.cpp], framework: gtest}

  - name: order
    points: 20
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      Mix pushes and pops. Where is the front when the queue needs more room, and where is the back
      once the last value has left? What if the value to push is the front itself?
    tests: {sources: [hidden_test.cpp], framework: gtest, filter: Order.*}

  - name: empty
    points: 10
    hidden: true
    scoring: all
    needs: [samples]
    hint: What do pop and front do when there is no value, and what is the size afterwards?
    tests: {sources: [hidden_test.cpp], framework: gtest, filter: Empty.*}

  - name: copying
    points: 15
    hidden: true
    scoring: all
    needs: [samples]
    hint: Either queue may be empty or have lost some values, and both may be the same queue.
    tests: {sources: [hidden_test.cpp], framework: gtest, filter: Copying.*}

  - name: large
    points: 10
    hidden: true
    scoring: all
    needs: [samples]
    hint: A queue can hold 500,000 values. How many of them does one push, pop or size touch?
    tests: {sources: [hidden_test.cpp], framework: gtest, filter: Large.*}

  # Only the samples, so that the line which leaked can be shown, and a mistake that a hidden group
  # finds is not charged twice.
  - name: no-leaks
    points: 15
    scoring: all
    needs: [samples]
    hint: Each new needs a delete. Look at growing, at assigning and at the destructor.
    memory: {groups: [samples]}

  - name: warnings
    points: 5
    needs: [samples]
    hint: Compile with -Wall -Wextra, and mend the first warning first.
    warnings: {flags: [-Wall, -Wextra], each: 1}

  - name: own-tests
    points: 15
    needs: [samples]
    hint: Write a test for each promise of the statement, and mix pushes with pops.
    student_tests:
      source: queue_test.cpp
      framework: gtest
      # The other wrong solutions give right values, or are too subtle to ask a student to catch.
      wrong: [clears-before-assigning, grows-out-of-order, pop-never-throws]
