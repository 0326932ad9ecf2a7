#pragma once

int shortest_way(long long value, long long goal);
