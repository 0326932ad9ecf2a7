#include <iostream>
#include <queue>
#include <string>
using namespace std;

// Reads the maze into a new 2D array (true = open).
bool** readMaze(int numRows, int numCols)
{
    bool** maze = new bool*[numRows];
    for (int i = 0; i < numRows; i++)
    {
        maze[i] = new bool[numCols];
        string digits;
        cin >> digits;
        for (int j = 0; j < numCols; j++)
        {
            maze[i][j] = (digits[j] == '1');
        }
    }
    return maze;
}

// Returns the number of cells on the shortest way. Changes the maze!
int findShortest(bool** maze, int numRows, int numCols)
{
    queue<int> rowQueue, colQueue, lengthQueue;
    int result = 0;

    rowQueue.push(0);
    colQueue.push(0);
    lengthQueue.push(1);
    maze[0][0] = false;

    while (!rowQueue.empty())
    {
        int row = rowQueue.front();
        int col = colQueue.front();
        int length = lengthQueue.front();
        rowQueue.pop();
        colQueue.pop();
        lengthQueue.pop();

        if (row == numRows - 1 && col == numCols - 1)
        {
            result = length;
        }

        for (int i = row - 1; i <= row + 1; i++)
        {
            for (int j = col - 1; j <= col + 1; j++)
            {
                // no diagonals
                if (i != row && j != col)
                {
                    continue;
                }
                if (i >= 0 && i < numRows && j >= 0 && j < numCols && maze[i][j])
                {
                    maze[i][j] = false;
                    rowQueue.push(i);
                    colQueue.push(j);
                    lengthQueue.push(length + 1);
                }
            }
        }
    }
    return result;
}

int main()
{
    int numRows, numCols;
    cin >> numRows >> numCols;

    bool** maze = readMaze(numRows, numCols);
    cout << findShortest(maze, numRows, numCols) << endl;

    // free the memory
    for (int i = 0; i < numRows; i++)
    {
        delete[] maze[i];
    }
    delete[] maze;
    return 0;
}
