#include <stdio.h>
#include <stdlib.h>

typedef struct node {
    int r;
    int c;
    struct node *next;
} Node;

typedef struct {
    Node *front;
    Node *rear;
} Queue;

void enqueue(Queue *q, int r, int c)
{
    Node *p = (Node *)malloc(sizeof(Node));
    p->r = r;
    p->c = c;
    p->next = NULL;
    if (q->front == NULL)
        q->front = p;
    else
        q->rear->next = p;
    q->rear = p;
}

void dequeue(Queue *q, int *r, int *c)
{
    Node *p = q->front;
    *r = p->r;
    *c = p->c;
    q->front = p->next;
    free(p);
}

char map[100][101];
int count[100][100];

int main(void)
{
    int dr[4] = {1, -1, 0, 0};
    int dc[4] = {0, 0, 1, -1};
    int N, M, r, c, i;
    Queue q = {NULL, NULL};

    scanf("%d%d", &N, &M);
    for (i = 0; i < N; i++)
        scanf("%s", map[i]);

    enqueue(&q, 0, 0);
    count[0][0] = 1;
    while (q.front != NULL) {
        dequeue(&q, &r, &c);
        for (i = 0; i < 4; i++) {
            int tr = r + dr[i];
            int tc = c + dc[i];
            if (tr < 0 || tr >= N || tc < 0 || tc >= M)
                continue;
            if (map[tr][tc] == '1' && count[tr][tc] == 0) {
                count[tr][tc] = count[r][c] + 1;
                enqueue(&q, tr, tc);
            }
        }
    }
    printf("%d\n", count[N - 1][M - 1]);
    return 0;
}
