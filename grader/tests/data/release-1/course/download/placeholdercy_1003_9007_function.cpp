long long solution(int oops) { return oops }
