# Prints a maze in which three cells in ten are walls. Variables: seed, rows, columns.
BEGIN {
    start_random(seed)
    print rows, columns
    for (y = 1; y <= rows; y++) {
        row = ""
        for (x = 1; x <= columns; x++)
            row = row (x + y == 2 || x + y == rows + columns || below(10) >= 3)
        print row
    }
}
