#include <stdio.h>
#define QSIZE 10001
#define WALL 0
#define PATH 1
#define SEEN 2

typedef struct _point {
	int x;
	int y;
	int len;
} point;

point queue[QSIZE];
int front = -1, rear = -1;
int maze[102][102];
int N, M;

void push(int x, int y, int len) {
	rear++;
	queue[rear].x = x;
	queue[rear].y = y;
	queue[rear].len = len;
	maze[y][x] = SEEN;
}

point pop() {
	return queue[++front];
}

int empty() {
	return front == rear;
}

int main() {
	int i, j;
	char buf[128];
	point p;

	scanf("%d %d", &N, &M);
	for (i = 0; i < N; i++) {
		scanf("%s", buf);
		for (j = 0; buf[j] != '\0'; j++)
			maze[i + 1][j + 1] = buf[j] == '1' ? PATH : WALL;
	}

	push(1, 1, 1);
	while (!empty()) {
		p = pop();
		if (p.x == M && p.y == N) {
			printf("%d\n", p.len);
			break;
		}
		if (maze[p.y][p.x + 1] == PATH) push(p.x + 1, p.y, p.len + 1); //오른쪽
		if (maze[p.y + 1][p.x] == PATH) push(p.x, p.y + 1, p.len + 1); //아래
		if (maze[p.y][p.x - 1] == PATH) push(p.x - 1, p.y, p.len + 1); //왼쪽
		if (maze[p.y - 1][p.x] == PATH) push(p.x, p.y - 1, p.len + 1); //위
	}
	return 0;
}
